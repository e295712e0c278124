/** What this arcade is, and what time it is on its chain. */
import { signal } from "@preact/signals";
import { api } from "./api";
import type { About, Health } from "./generated";

export let arcade: About;

export async function openArcade() {
  arcade = await api<About>("arcade");
  setClock(arcade.clock);
  setInterval(tick, 200);
}

/** Somebody who is not let in learns only the id, which is enough to find their key and sign with it. */
export async function learnTheId() {
  arcade = { id: (await api<Health>("health")).deployment } as About;
}

/** A new chain, a restored one or a new release can appear at the old address, and what this page holds is then out of date. */
export async function reloadIfReplaced() {
  const health = await api<Health>("health");
  const isSame =
    health.deployment === arcade.id &&
    health.version === arcade.version &&
    health.copy === arcade.copy &&
    health.is_sponsored === Boolean(arcade.sponsor) &&
    health.editions === arcade.deployment.editions.length;
  if (!isSame) location.reload();
}

/** A link that works on other devices too. */
export function linkTo(path: string) {
  const local = ["localhost", "127.0.0.1"].includes(location.hostname);
  const link = new URL(path, (local && arcade.public_url) || location.origin);
  if (arcade.invite) link.searchParams.set("invite", arcade.invite);
  return link.href;
}

/** The chain's time, never the device's. It is in whole seconds, so what shows it is drawn once a second. */
export const now = signal(0);
/** The same, also while a replay holds the clock. */
export const presentTime = () => stoppedAt ?? offset + performance.now() / 1000;
let offset = 0;
let held: number | null = null;
let stoppedAt: number | null = null;

export function setClock(time: number) {
  offset = time - performance.now() / 1000;
  tick();
}

/** A teacher's pause stops the arcade's clock. */
export function stopClock(at: number | null) {
  stoppedAt = at;
}

/** A replay holds the clock at its moment. */
export function holdClock(time: number | null) {
  held = time;
  tick();
}

function tick() {
  now.value = Math.floor(held ?? presentTime());
}
