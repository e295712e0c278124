/** What this arcade is, and what time it is on its chain. */
import { computed, signal } from "@preact/signals";
import type { Address } from "viem";
import { api } from "./api";

interface Arcade {
  id: string;
  deployment: {
    chain_id: number;
    contracts: Record<string, Address>;
    chip: string;
    play_token: boolean;
    embedded: boolean;
  };
  games: string[];
  bots: boolean;
  public_url: string | null;
  invite: string | null;
  refusals: Record<number, string>;
  clock: number;
}

export let arcade: Arcade;

export async function openArcade() {
  arcade = await api<Arcade>("arcade");
  setClock(arcade.clock);
  setInterval(tick, 200);
}

/** A new chain can appear at the old address, and nothing that this page holds is true of it. */
export async function reloadIfReplaced() {
  const { deployment } = await api<{ deployment: string }>("health");
  if (deployment !== arcade.id) location.reload();
}

/** A link that works on other devices too. */
export function linkTo(path: string) {
  const local = ["localhost", "127.0.0.1"].includes(location.hostname);
  const link = new URL(path, (local && arcade.public_url) || location.origin);
  if (arcade.invite) link.searchParams.set("invite", arcade.invite);
  return link.href;
}

/** The chain's time, never the device's. */
export const clock = signal(0);
export const now = computed(() => Math.floor(clock.value));
let offset = 0;
let held: number | null = null;

export function setClock(time: number) {
  offset = time - performance.now() / 1000;
  tick();
}

/** A replay holds the clock at its moment. */
export function holdClock(time: number | null) {
  held = time;
  tick();
}

function tick() {
  clock.value = held ?? offset + performance.now() / 1000;
}
