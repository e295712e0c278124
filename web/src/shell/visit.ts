/** Telling the arcade who is here: once for a pass and the host's list of members, and often to hold notices back. */

import { effect, signal } from "@preact/signals";
import { api, door } from "./api";
import { arcade } from "./arcade";
import type { Notice, Visit } from "./generated";
import { derive, me, type Player, signRecord } from "./player";
import { hostsActs } from "./stream/tab";
import { isVisible } from "./visible";

/** The arcade believes for half a minute that a player is looking. */
const LOOKING_EVERY_MS = 20_000;
const ROUNDS_BETWEEN_ASKING = 15;

export const visit = signal<Visit | null>(null);
export const hostsNotice = signal("");

export const lookingToken = (player: Player) => derive(player, "Parlour looking 1");

const passes = new Map<string, Promise<string | undefined>>();

export async function payAVisit(player: Player) {
  const answer = await api<Visit>("visits", await signRecord(player, "arcade", "visit", ""));
  if (player.address === me.peek()?.address) visit.value = answer;
  arcade.invite = answer.invite || arcade.invite;
  return answer.pass;
}

/** It is asked for once, or until it has come. */
export function passOf(player: Player) {
  const asked = passes.get(player.secret) ?? payAVisit(player).catch(() => void passes.delete(player.secret));
  passes.set(player.secret, asked);
  return asked;
}

/** From now on, each request shows who the player is. */
export function showThePass() {
  door.pass = async () => (me.peek() ? passOf(me.peek() as Player) : undefined);
  door.onShutOut = () => location.reload();
}

export async function sayWhetherLooking(player: Player) {
  const body = { player: player.address, token: await lookingToken(player), is_looking: !document.hidden };
  // With `keepalive` it is sent even as a phone puts the page to sleep.
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const answer = await fetch("/api/looking", { ...post, keepalive: true });
  isSubscribed = (await answer.json()).is_subscribed;
}

let isSubscribed = false;

export function startVisiting() {
  hostsNotice.value = arcade.notice;
  hostsActs.subscribe((acts) => {
    if (acts)
      api<Notice>("notice").then(
        ({ notice }) => (hostsNotice.value = notice),
        () => {},
      );
  });
  effect(() => {
    hostsActs.value; // The invite code may have changed.
    if (!me.value) return;
    if (passes.has(me.value.secret)) payAVisit(me.value).catch(() => {});
    else passOf(me.value);
  });
  effect(() => {
    const player = me.value;
    if (!player) return;
    const say = () => sayWhetherLooking(player).catch(() => {});
    say();
    if (!isVisible.value) return;
    let rounds = 0;
    const timer = setInterval(
      () => (isSubscribed || ++rounds % ROUNDS_BETWEEN_ASKING === 0) && say(),
      LOOKING_EVERY_MS,
    );
    return () => clearInterval(timer);
  });
}
