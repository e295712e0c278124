/** A match as the arcade describes it. */
import type { Room, View } from "../../shell/room";
import type { Advice, View as OwnView, Settings } from "./generated";

export type { Advice, ContestView as Contest, Settings } from "./generated";

export type Cell = [number, number];
export type Mark = "X" | "O";
export type MatchView = View & OwnView & { settings: Settings };
export type MatchRoom = Room<MatchView, Advice>;

export const may = (room: MatchRoom, verb: string) =>
  (room.step.value === null && room.advice.value?.may.includes(verb)) ?? false;

export const has = (cells: (Cell | null)[], [r, c]: Cell) =>
  cells.some((cell) => cell?.[0] === r && cell[1] === c);

export const cellsOf = (rows: string[]) =>
  rows.flatMap((row, r) => [...row].map((mark, c) => ({ cell: [r, c] as Cell, mark })));

export const covered = (rows: string[]) => rows.map((row) => row.replace(/[*B]/g, "?"));
