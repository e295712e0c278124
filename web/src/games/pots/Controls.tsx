import type { Address } from "viem";
import type { Plan } from "../../shell/plan";
import { me } from "../../shell/player";
import { SPECTATOR } from "../../shell/room";
import { count, listing, number } from "../../shell/words";
import { type Advice, potName, type TableView } from "./state";

interface AmountProps {
  advice: Advice;
  amount: number;
  onChange: (amount: number | "min" | "max") => void;
}

export function Amount({ advice, amount, onChange }: AmountProps) {
  return (
    <div class="row amount">
      <button type="button" onClick={() => onChange("min")}>
        Min <small>{number(advice.min_bid)}</small>
      </button>
      <button
        type="button"
        aria-label="One less"
        onClick={() => onChange(Math.max(advice.min_bid, amount - 1))}
      >
        −
      </button>
      <input
        aria-label="Chips to bid"
        inputMode="numeric"
        value={amount || ""}
        onInput={(event) => onChange(Number(event.currentTarget.value.replace(/\D/g, "").slice(0, 14)))}
      />
      <button
        type="button"
        aria-label="One more"
        onClick={() => onChange(Math.min(advice.max_bid, amount + 1))}
      >
        +
      </button>
      <button type="button" onClick={() => onChange("max")}>
        Max <small>{number(advice.max_bid)}</small>
      </button>
    </div>
  );
}

interface OutcomeProps {
  view: TableView;
  answer?: { plan?: Plan<TableView>; problem?: string };
  source: number | null;
  target: number | null;
  canBid: boolean;
}

function prospect(view: TableView, player: Address) {
  const staked = view.stakes.reduce((sum, stakes) => sum + (stakes[player] ?? 0), 0);
  const winners = view.winning.length
    ? `${listing(view.winning.map(potName))} would win`
    : "no pot would win";
  return (
    staked &&
    `${winners}, and you would get ${count(view.payouts[player] ?? 0, "chip")} for your ${number(staked)}.`
  );
}

export function Outcome({ view, answer, source, target, canBid }: OutcomeProps) {
  const player = me.value?.address ?? SPECTATOR;
  const standing = prospect(view, player);
  const text = () => {
    if (answer?.plan) return `If the round ended after this, ${prospect(answer.plan.view, player)}`;
    if (target) return "…";
    if (source) return `Tap a pot, or drag your stake onto one, to move it out of ${potName(source)}.`;
    if (standing) return `If the round ended now, ${standing} Tap your stake to move it.`;
    return canBid
      ? "Tap a pot to see what a bid on it would do."
      : "You have made all your bids for this round.";
  };
  return (
    <p class={answer?.problem ? "problem forecast" : "outcome forecast"} role="status">
      {answer?.problem ?? text()}
    </p>
  );
}
