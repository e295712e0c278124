/** A match as the arcade describes it. */
import type { Address } from "viem";
import type { Room, View } from "../../shell/room";

export type Cell = [number, number];
export type Mark = "X" | "O";

export interface Settings {
  governors: Address[];
  stake: number;
  reward: number;
  lines: number[];
  opener: "x" | "loser";
  bomb: "level" | "match";
  move_time: number;
  bid_time: number;
  reveal_time: number;
}

export interface Contest {
  level: number;
  proposals: { bidder: Address; layout: string[]; votes: number }[];
  stakes: Record<Address, "staked" | "chosen" | "refunded" | "rewarded" | "slashed">;
  called: string | null;
  coin: string | null;
  voted: Address[];
}

export interface MatchView extends View {
  settings: Settings;
  phase:
    | "lobby"
    | "playing"
    | "revealing"
    | "bidding"
    | "calling"
    | "tossing"
    | "voting"
    | "over"
    | "cancelled";
  level: number;
  board: string[];
  turn: Mark | null;
  players: Partial<Record<Mark, Address>>;
  points: Record<Mark, number>;
  stars: Record<Mark, number>;
  results: (Mark | "draw")[];
  winner: Mark | "draw" | null;
  deadline: number | null;
  fresh: Cell[];
  line: Cell[];
  pressed: Cell | null;
  bidder: Address | null;
  contests: Contest[];
}

export interface Advice {
  may: string[];
  suggestions: string[][];
}

export type MatchRoom = Room<MatchView, Advice>;

export const may = (room: MatchRoom, verb: string) =>
  (room.step.value === null && room.advice.value?.may.includes(verb)) ?? false;

export const has = (cells: (Cell | null)[], [r, c]: Cell) =>
  cells.some((cell) => cell?.[0] === r && cell[1] === c);

export const cellsOf = (rows: string[]) =>
  rows.flatMap((row, r) => [...row].map((mark, c) => ({ cell: [r, c] as Cell, mark })));

export const covered = (rows: string[]) => rows.map((row) => row.replace(/[*B]/g, "?"));
