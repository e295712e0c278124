/** A table as the arcade describes it. */
import type { Room, View } from "../../shell/room/room";
import type { Advice, View as OwnView, RoundResult, Settings } from "./generated";

export type { Advice, RoundResult as Result, Settings } from "./generated";

export type TableView = View & OwnView & { settings: Settings };
/** A bid that the player has sealed. */
export type SealedBid = { pot: number; amount: number };
export type TableRoom = Room<TableView, Advice>;

export const POTS = [
  { pot: 1, name: "Lowest", rule: "lowest total", reason: "the lowest total" },
  { pot: 2, name: "Even", rule: "even total", reason: "an even total" },
  { pot: 3, name: "Median", rule: "middle total", reason: "the middle total" },
  { pot: 4, name: "Odd", rule: "odd total", reason: "an odd total" },
  { pot: 5, name: "Highest", rule: "highest total", reason: "the highest total" },
];

/** Why a pot lost a round. */
export function whyItLost({ pots, stakes }: RoundResult, pot: number) {
  const total = pots[pot - 1];
  if (Object.keys(stakes[pot - 1]).length === 0) return "no stakes";
  if (pot === 2 || pot === 4) return total % 2 ? "it was odd" : "it was even";
  if (pots.filter((other) => other === total).length > 1) return "it tied";
  return `not ${POTS[pot - 1].rule.split(" ")[0]}`;
}

export const potName = (pot: number) => POTS[pot - 1].name;
