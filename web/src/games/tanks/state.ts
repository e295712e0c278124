/** A tank game as the arcade describes it. */
import type { Address, Hex } from "viem";
import type { Action, Room, View } from "../../shell/room";

export type Cell = [number, number];

export interface Settings {
  preset: "square" | "hex";
  seats: number;
  size: number;
  hearts: number;
  range: number;
  epoch: number;
  max_epochs: number;
  heart_price: number;
  upgrade_price: number;
  loot: number;
  heart_every: number;
  gap: number;
  gap_scope: "game" | "tank";
  entry_fee: number;
  prizes: number[];
  guests: Address[] | null;
  guest_root: Hex | null;
  secret: boolean;
}

export interface Tank {
  at: Cell;
  hearts: number;
  points: number;
  range: number;
}

export interface Treaty {
  number: number;
  kind: "pact" | "trade" | "bounty";
  state: "offered" | "in force";
  offerer: Address;
  target: Address;
  chips: number;
  asks: { points: number } | null;
  leaving: Address | null;
  terms: string;
}

export interface BattleView extends View {
  settings: Settings;
  phase: "lobby" | "drawing" | "playing" | "over" | "cancelled";
  seats: Address[];
  epoch: number;
  tanks: Record<Address, Tank>;
  hearts: Cell[];
  prize: number;
  closes: number;
  next_point: number | null;
  next_heart: number | null;
  ends: number | null;
  votes: Record<Address, number>;
  jury_leader: Address | null;
  places: [Address, number][];
  treaties: Treaty[];
  truce: Address[];
  pool: number;
}

export interface Advice {
  tank: {
    ready_at: number;
    upgrade_price: number;
    in_range: Address[];
    protected: Address[];
    has_voted: boolean;
    holds_loot: boolean;
    heir: Address;
    treaty_actions: Action[];
    /** The tank's own cell, then those it could reach. `threats` are seats, from 0. */
    cells: { at: Cell; from: Cell | null; threats: number[] }[];
  } | null;
}

export type BattleRoom = Room<BattleView, Advice>;

export const same = (a: Cell | null, b: Cell) => a?.[0] === b[0] && a[1] === b[1];

/** Seats are a golden angle apart on the colour wheel, so that neighbours differ. */
export const NO_COLOUR = "#7c8580";
export const colourOf = (seat: number) => `hsl(${(seat * 137.5 + 45) % 360} 75% 68%)`;
