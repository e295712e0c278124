import type { Address } from "viem";
import { Refused } from "../../shell/api";
import { shortOf } from "../../shell/chips";
import type { Plan } from "../../shell/plan";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { Invite } from "../../shell/room/Invite";
import { Message } from "../../shell/room/Message";
import { SPECTATOR } from "../../shell/room/room";
import { Sentence } from "../../shell/ui/Name";
import { NumberInput } from "../../shell/ui/NumberField";
import { count, listing, number } from "../../shell/words";
import type { Pick } from "./pick";
import { type Advice, potName, type SealedBid, type TableRoom, type TableView } from "./state";

interface Props {
  room: TableRoom;
  view: TableView;
  advice: Advice;
  pick: Pick;
  answer?: { plan?: Plan<TableView>; problem?: string };
  sealed: SealedBid[];
}

export function Controls(props: Props) {
  const { room, view, advice, pick, answer } = props;
  const { source, target, amount, action } = pick;
  const cost = costOf(props);
  const problem = problemOf(props, cost);
  const label = () => {
    if (!target || !action) return "Pick a pot";
    const [pot, fee] = [potName(target), pick.feeTo(target)];
    if (source) return `Move to ${pot}${fee === undefined ? "" : ` for a fee of ${count(fee, "chip")}`}`;
    if (!view.sealing) return `Bid ${count(cost, "chip")} on ${pot}`;
    return `Seal ${number(amount.value ?? 0)} on ${pot}${cost ? `, with a deposit of ${count(cost, "chip")}` : ""}`;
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
        <p class="forecast">
          <Sentence text={problem ?? (view.sealing ? sealedWords(props) : forecast(props))} />
        </p>
      </Message>
      <div class="buttons">
        <Act
          room={room}
          class="primary"
          submits
          label={label()}
          cost={cost}
          intent={pick.intent}
          action={action ?? { do: "allocate" }}
          terms={{ derived: source ? { source, target } : {}, first: requireThisRound }}
          disabled={!action || (Boolean(view.sealing) && !answer?.plan)}
          why={problem}
          onDone={pick.clear}
        />
        {view.steps === 0 && !view.settings.starts && me.value?.address === view.creator && (
          <Invite room={room} />
        )}
      </div>
    </form>
  );
}

/** The chips that the move would take from the purse. For a sealed bid that is its deposit. */
function costOf({ view, pick, answer }: Props) {
  if (!pick.target || pick.source) return 0;
  return (view.sealing ? answer?.plan?.cost : pick.amount.value) ?? 0;
}

function problemOf({ view, advice, pick, answer, sealed }: Props, cost: number) {
  if (advice.obstacle && me.value) return advice.obstacle;
  if (pick.source) return answer?.problem;
  if (sealed.some(({ pot }) => pot === pick.target))
    return "You have sealed a bid on that pot. Pick another.";
  const isOnlyOutOfRange = /^\d+$/.test(pick.amount.text);
  if (pick.amount.problem && (pick.target || !isOnlyOutOfRange)) return pick.amount.problem;
  const least = advice.bids_left && !view.sealing ? advice.min_bid : 0;
  return answer?.problem ?? shortOf(cost || least);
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

function sealedWords({ view, advice, sealed }: Props) {
  const { [me.value?.address ?? SPECTATOR]: _, ...others } = view.sealing?.unopened ?? {};
  const players = Object.keys(others).length;
  const theirs = players
    ? `${count(players, "other")} ${players === 1 ? "has" : "have"} bid.`
    : "Nobody else has bid.";
  if (sealed.length === 0)
    return `${theirs} Nobody sees a bid until the round closes. What it leaves of its deposit comes back.`;
  return `${theirs} Your bids count even if you leave. You have ${count(advice.bids_left, "bid")} left.`;
}

function forecast({ view, advice, pick, answer }: Props) {
  const player = me.value?.address ?? SPECTATOR;
  const left = `${count(advice.bids_left, "bid")} and ${count(advice.moves_left, "move")} left.`;
  if (answer?.plan) return `If the round ended after this, ${prospect(answer.plan.view, player)}`;
  if (pick.target) return "…";
  if (pick.source) return "Tap a pot, or drag your stake onto one.";
  if (view.paid[player] && advice.round === view.round) return `As it stands, ${share(view, player)} ${left}`;
  return `Tap a pot to see what a bid on it would do. You have ${left}`;
}

const share = (view: TableView, player: Address) =>
  `you get ${count(view.payouts[player] ?? 0, "chip")} for your ${number(view.paid[player] ?? 0)}.`;

function prospect(view: TableView, player: Address) {
  const winners = view.winning.length ? listing(view.winning.map(potName)) : "no pot";
  return `${winners} would win, and ${share(view, player)}`;
}
