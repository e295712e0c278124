import type { Address } from "viem";
import { Refused } from "../../shell/api";
import { shortOf } from "../../shell/chips";
import type { Plan } from "../../shell/plan";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { Message } from "../../shell/room/Message";
import { SPECTATOR } from "../../shell/room/room";
import { NumberInput } from "../../shell/ui/NumberField";
import { count, listing, number } from "../../shell/words";
import type { Pick } from "./pick";
import { type Advice, potName, type TableRoom, type TableView } from "./state";

interface Props {
  room: TableRoom;
  view: TableView;
  advice: Advice;
  pick: Pick;
  answer?: { plan?: Plan<TableView>; problem?: string };
}

export function Controls({ room, view, advice, pick, answer }: Props) {
  const { source, target, amount, action } = pick;
  const cost = target && !source ? (amount.value ?? 0) : 0;
  const problem = (source ? null : amount.problem) ?? answer?.problem ?? shortOf(cost);
  const label = () => {
    if (!target || !action) return "Pick a pot";
    if (source) return `Move to ${potName(target)} for a fee of ${count(pick.feeTo(target) ?? 0, "chip")}`;
    return `Bid ${count(cost, "chip")} on ${potName(target)}`;
  };
  const requireThisRound = ({ calls }: Plan) => {
    if (calls[0].args.round !== advice.round)
      throw new Refused("That round has just ended, so nothing was sent.");
  };
  return (
    <form noValidate>
      {source ? (
        <div class="row">
          <b class="grow">Moving your stake in {potName(source)}</b>
          <button type="button" onClick={pick.clear}>
            Cancel
          </button>
        </div>
      ) : (
        <Amount advice={advice} pick={pick} />
      )}
      <Message isProblem={Boolean(problem)}>
        <p class="forecast">{problem ?? forecast(view, advice, pick, answer?.plan)}</p>
      </Message>
      <div class="buttons">
        <Act
          room={room}
          class="primary"
          submits
          label={label()}
          cost={cost}
          meaning={advice.round}
          action={action ?? { do: "allocate" }}
          terms={{ derived: source ? { source, target } : {}, first: requireThisRound }}
          disabled={!action || Boolean(problem)}
          onDone={pick.clear}
        />
      </div>
    </form>
  );
}

function Amount({ advice, pick: { amount } }: { advice: Advice; pick: Pick }) {
  const step = (by: number) =>
    amount.set(Math.min(advice.max_bid, Math.max(advice.min_bid, (amount.value ?? 0) + by)));
  return (
    <div class="row amount">
      <button type="button" onClick={() => amount.set("min")}>
        Min <small>{number(advice.min_bid)}</small>
      </button>
      <button type="button" aria-label="One less" onClick={() => step(-1)}>
        −
      </button>
      <NumberInput field={amount} />
      <button type="button" aria-label="One more" onClick={() => step(1)}>
        +
      </button>
      <button type="button" onClick={() => amount.set("max")}>
        Max <small>{number(advice.max_bid)}</small>
      </button>
    </div>
  );
}

function forecast(view: TableView, advice: Advice, pick: Pick, plan?: Plan<TableView>) {
  const player = me.value?.address ?? SPECTATOR;
  if (plan) return `If the round ended after this, ${prospect(plan.view, player)}`;
  if (pick.target) return "…";
  if (pick.source) return "Tap a pot, or drag your stake onto one.";
  if (view.paid[player])
    return `If the round ended now, ${prospect(view, player)} Tap your stake to move it.`;
  return advice.open_pots.length
    ? "Tap a pot to see what a bid on it would do."
    : "You have made all your bids for this round.";
}

function prospect(view: TableView, player: Address) {
  const winners = view.winning.length
    ? `${listing(view.winning.map(potName))} would win`
    : "no pot would win";
  const [back, paid] = [view.payouts[player] ?? 0, view.paid[player] ?? 0];
  return `${winners}, and you would get ${count(back, "chip")} for your ${number(paid)}.`;
}
