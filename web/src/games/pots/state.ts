/** A table as the arcade describes it. */
import type { Room, View } from "../../shell/room/room";
import type { Advice, View as OwnView, Settings } from "./generated";

export type { Advice, RoundResult as Result, Settings } from "./generated";

export type TableView = View & OwnView & { settings: Settings };
export type TableRoom = Room<TableView, Advice>;

export const POTS = [
  { pot: 1, name: "Lowest", rule: "lowest total", reason: "the lowest total" },
  { pot: 2, name: "Even", rule: "even total", reason: "an even total" },
  { pot: 3, name: "Median", rule: "middle total", reason: "the middle total" },
  { pot: 4, name: "Odd", rule: "odd total", reason: "an odd total" },
  { pot: 5, name: "Highest", rule: "highest total", reason: "the highest total" },
];

export const potName = (pot: number) => POTS[pot - 1].name;
