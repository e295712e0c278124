/** A table as the arcade describes it, and the moves that take more than one call. */
import type { Address } from "viem";
import { api } from "../../shell/api";
import type { Action, Room, View } from "../../shell/room";

export interface Settings {
  funds: number;
  duration: number;
  extend: number;
  winning_fee: number;
  reallocation_fee: number;
  bid_cap: number;
  max_pots: number;
  max_reallocations: number;
}

export interface Result {
  round: number;
  pots: number[];
  winning: number[];
  staked: Record<Address, number>;
  won: Record<Address, number>;
}

export interface TableView extends View {
  settings: Settings;
  round: number;
  pots: number[];
  pool: number;
  end: number;
  ends_in: number;
  winning: number[];
  opening: number;
  stakes: Record<Address, number>[];
  payouts: Record<Address, number>;
  results: Result[];
}

export interface Advice {
  round: number;
  min_bid: number;
  max_bid: number;
  open_pots: number[];
  reallocations: { from: number; to: number; fee: number }[];
  rounds_to_claim: number[];
}

export type TableRoom = Room<TableView, Advice>;

export const POTS = [
  { pot: 1, name: "Lowest", rule: "lowest total" },
  { pot: 2, name: "Even", rule: "even total" },
  { pot: 3, name: "Median", rule: "middle total" },
  { pot: 4, name: "Odd", rule: "odd total" },
  { pot: 5, name: "Highest", rule: "highest total" },
];

export const potName = (pot: number) => POTS[pot - 1].name;

const SETTLE = { do: "settle" };
const ROUND_NOT_OVER = 101;
const ROUNDS_PER_CLAIM = 64;

/** A round in which nobody bid is left to expire, so the next bid settles it first. */
export const withLeadUp = (view: TableView, bid: Action) => (view.ends_in ? [bid] : [SETTLE, bid]);

export function bid(room: TableRoom, action: Action) {
  return room.perform(action, async (player) => {
    if (!(await api<TableView>(room.topic)).ends_in) {
      await room.send(player, SETTLE).catch((error) => {
        if (error.code !== ROUND_NOT_OVER) throw error; // Somebody else was quicker.
      });
    }
    const { view } = await room.check(player, [action]);
    return room.send(player, action, { round: view.round });
  });
}

export function move(room: TableRoom, from: number, to: number) {
  return room.act(
    { do: "reallocate", from, to },
    { round: room.view.value?.round, source: from, target: to },
  );
}

export async function claim(room: TableRoom) {
  const owing = room.advice.value?.rounds_to_claim ?? [];
  for (let n = 0; n < owing.length; n += ROUNDS_PER_CLAIM) {
    if (!(await room.act({ do: "claim", rounds: owing.slice(n, n + ROUNDS_PER_CLAIM) }))) return;
  }
}
