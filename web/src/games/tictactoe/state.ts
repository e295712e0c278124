/** A match as the arcade describes it. */
import type { Room, View } from "../../shell/room/room";
import type { LiveAdvice as Advice, View as OwnView, Settings } from "./generated";

export type { ContestView as Contest, LiveAdvice as Advice, Settings } from "./generated";

export type Cell = [number, number];
export type Screen = "board" | "editor" | "proposals";
export type Mark = "X" | "O";
export type MatchView = View & OwnView & { settings: Settings };
export type MatchRoom = Room<MatchView, Advice>;

export const may = (room: MatchRoom, verb: string) => room.advice.value?.may.includes(verb) ?? false;

export const has = (cells: (Cell | null)[], [r, c]: Cell) =>
  cells.some((cell) => cell?.[0] === r && cell[1] === c);

export const cellsOf = (rows: string[]) =>
  rows.flatMap((row, r) => [...row].map((mark, c) => ({ cell: [r, c] as Cell, mark })));

export const covered = (rows: string[]) => rows.map((row) => row.replace(/[*B]/g, "?"));

export const GROWTH = 3;

/** A layout with the finished level's board in its centre, as the next level would begin. */
export function withCentre(layout: string[], board: string[]) {
  const centre = (r: number, c: number) => board[r - GROWTH]?.[c - GROWTH]?.replace(/[?*B]/, "#");
  return layout.map((row, r) =>
    [...row].map((mark, c) => (mark === "." ? (centre(r, c) ?? mark) : mark)).join(""),
  );
}
