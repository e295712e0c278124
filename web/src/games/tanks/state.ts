/** A tank game as the arcade describes it. */
import type { Room, View } from "../../shell/room/room";
import type { Advice, View as OwnView, Settings } from "./generated";

export type { Advice, Settings, Tank, Treaty } from "./generated";

export type Cell = [number, number];
export type BattleView = View & OwnView & { settings: Settings };
export type BattleRoom = Room<BattleView, Advice>;

export const same = (a: Cell | null, b: Cell) => a?.[0] === b[0] && a[1] === b[1];

export const NO_COLOUR = "#7c8580";

/** Seats are a golden angle apart on the colour wheel, so that neighbours differ. */
export const colourOf = (seat: number) => `hsl(${(seat * 137.5 + 45) % 360} 75% 68%)`;

/** The living tanks whose signature the truce still needs. */
export const waitsForTruce = (view: BattleView) =>
  view.seats.filter(
    (player) => view.tanks[player].hearts && !view.truce.includes(player) && !view.absent.includes(player),
  );

/** Whether the game has the rules that edition 3 added to fair play. */
export const hasFullFairPlay = (view: BattleView) => view.settings.fair_play && view.edition >= 3;
