/** What the page does for its player in any room, whatever screen is showing: reveals, surrenders and claims. */

import { Offline, Refused } from "./api";
import { arcade } from "./arcade";
import { recount } from "./chips";
import { type Duties, extrasOf } from "./extras";
import type { Part } from "./generated";
import { me, type Player } from "./player";
import { Room } from "./room/room";
import { pickUp, watch } from "./sending/earlier";
import { keptMoves, leftInDoubt } from "./sending/outbox";
import { isFreeToPlay } from "./sponsor/unpaid";
import { listen } from "./stream/tab";
import { complain, tell } from "./toasts";
import { count, listing } from "./words";

/** As in refusal.vy. */
const SESSION_REFUSALS = [1, 2, 3, 12];
const underWay = new Set<string>();
const complaints = new Set<string>();

export function attendToDuties() {
  followEarlierMoves();
  listen((news) => {
    const player = me.peek();
    if (news.kind === "duty" && player) attend(news.part, player);
  });
}

/** Tells the player what became of each move that a reload cut short, or that was left in doubt. */
function followEarlierMoves() {
  const theirs = (player: Player) =>
    keptMoves().filter(({ signer }) => [player.address, player.signer.address].includes(signer));
  const tellAndRecount = (player: Player) => (text: string) => {
    tell(text);
    recount(player);
  };
  const player = me.peek();
  if (player)
    for (const kept of theirs(player)) pickUp(kept, player.signer, tellAndRecount(player)).catch(complain);
  leftInDoubt.subscribe((times) => {
    const player = me.peek();
    if (times && player)
      for (const kept of theirs(player)) watch(kept, player.signer, tellAndRecount(player));
  });
}

export function roomName({ game, id }: { game: string; id: number }) {
  const { title, noun } = arcade.catalogue[game] ?? { title: game, noun: "room" };
  return `${title}, ${noun} ${id}`;
}

/** Where a claim costs gas or needs a wallet, the player chooses when. */
export const collectsByItself = (room: Room) => isFreeToPlay(room.edition) && !me.value?.owner;

export async function claim(part: Part, player: Player) {
  const kind = arcade.catalogue[part.game].actions.find(({ traits }) => traits.includes("claims"));
  if (!kind) return;
  await new Room(part.game, part.id).carryOut(player, { do: kind.verb });
  const reasons = part.owed_for.length ? `, for ${listing(part.owed_for)}` : "";
  tell(
    `Collected ${count(part.owed, "chip")} from ${arcade.catalogue[part.game].noun} ${part.id}${reasons}.`,
  );
  await recount(player);
}

async function attend(part: Part, player: Player) {
  const room = new Room(part.game, part.id);
  if (underWay.has(room.topic) || (player.seat && player.seat.topic !== room.topic)) return;
  underWay.add(room.topic);
  try {
    const duties = { open: openOwnSeals, ...(await extrasOf(part.game)).duties } as Duties;
    for (const verb of part.due) await duties[verb]?.(room, player);
    if (part.owed && collectsByItself(room)) await claim(part, player);
  } catch (error) {
    complainOnce(part, error);
  } finally {
    underWay.delete(room.topic);
  }
}

/** It saves the keeper the time-lock, so it is left to the keeper where it would cost the player gas. */
async function openOwnSeals(room: Room, player: Player) {
  if (isFreeToPlay(room.edition)) await (await import("./seals/sealer")).openOwn(room, player);
}

/** The stream repeats a duty until it is done. */
function complainOnce(part: Part, error: unknown) {
  const somebodyWasQuicker = error instanceof Refused && error.code && !SESSION_REFUSALS.includes(error.code);
  const needsThePlayer = part.due.some((verb) => verb !== "open");
  if (error instanceof Offline || somebodyWasQuicker || !needsThePlayer) return;
  const text = `${roomName(part)} is waiting for your ${listing(part.due)}. ${(error as Error).message}`;
  if (!complaints.has(text)) complain(text);
  complaints.add(text);
}
