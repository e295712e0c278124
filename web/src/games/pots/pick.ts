/** What the player has picked at a table. It is for one round, and is forgotten with it. */
import { useState } from "preact/hooks";
import type { Address } from "viem";
import type { Action } from "../../shell/plan";
import { me } from "../../shell/player";
import { typedNumber } from "../../shell/ui/NumberField";
import type { Advice, TableView } from "./state";

interface Picked {
  round: number;
  /** The pot whose stake is being moved. */
  source?: number;
  target?: number;
  /** "min" and "max" follow the limits as those change. */
  amount: string;
}

export type Pick = ReturnType<typeof usePick>;

export function usePick(view: TableView, advice: Advice | null) {
  const [kept, setPicked] = useState<Picked>();
  const round = advice?.round ?? 0;
  const picked: Picked = kept?.round === round ? kept : { round, amount: "min" };
  const holds = (pot: number) =>
    !view.sealing && round === view.round && (me.value?.address as Address) in view.stakes[pot - 1];
  const { source, target } = picked;

  const [least, most] = [advice?.min_bid ?? 0, advice?.max_bid ?? 0];
  const limits: Record<string, number> = { min: least, max: most };
  const text = Object.hasOwn(limits, picked.amount) ? String(limits[picked.amount]) : picked.amount;
  const amount = typedNumber(
    "Chips to bid",
    text,
    (next) => setPicked({ ...picked, amount: String(next) }),
    least,
    most,
  );

  let action: Action | null = null;
  if (source && target) action = { do: "reallocate", from: source, to: target };
  else if (target && amount.value) action = { do: "allocate", pot: target, amount: amount.value };

  return {
    source,
    target,
    amount,
    action,
    /** What the player means, which stays the same while an amount follows its limit. */
    intent: [round, source, target, picked.amount],
    feeTo: (pot: number) => advice?.reallocations.find(({ from, to }) => from === source && to === pot)?.fee,
    tap(pot: number) {
      if (holds(pot)) setPicked({ ...picked, source: pot === source ? undefined : pot, target: undefined });
      else setPicked({ ...picked, target: pot === target ? undefined : pot });
    },
    move: (from: number, to?: number) => setPicked({ ...picked, source: from, target: to }),
    /** It keeps a later pick, since a move takes a while to land. A typed amount goes, as the limits have moved. */
    clear: () =>
      setPicked((latest) => {
        if (!latest) return latest;
        const [sameSource, sameTarget] = [latest.source === source, latest.target === target];
        return {
          ...latest,
          amount:
            latest.amount === picked.amount && !Object.hasOwn(limits, latest.amount) ? "min" : latest.amount,
          source: sameSource ? undefined : latest.source,
          target: sameTarget ? undefined : latest.target,
        };
      }),
  };
}
