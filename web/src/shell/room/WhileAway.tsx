/** What a returning player missed, beginning with what happened to them. It stays until they dismiss it. */

import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { now } from "../arcade";
import type { Missed } from "../generated";
import { learnNames } from "../names";
import { me } from "../player";
import { recall, remember } from "../storage";
import { isLive } from "../stream/tab";
import { tell } from "../toasts";
import { isVisible } from "../visible";
import { count } from "../words";
import { type Room, SPECTATOR } from "./room";
import { Notes, type OwnNote, OwnNotes } from "./Story";

const AWAY_SECONDS = 60;

export function WhileAway({ room, ownNotes }: { room: Room; ownNotes: OwnNote[] }) {
  const player = me.value?.address ?? SPECTATOR;
  const [seenKey, ownKey] = [`seen/${room.topic}`, `seen-own/${room.topic}/${player}`];
  const notes = room.present.value?.notes ?? [];
  const [missed, setMissed] = useState<Missed>();

  const seen = recall<number | null>(seenKey, null);
  const oldestUnseen = notes.find((note) => seen !== null && note.number > seen);
  const hasAGap = oldestUnseen && oldestUnseen.number - 1 !== seen;
  const wasAway = Boolean(hasAGap || (oldestUnseen && now.peek() - oldestUnseen.time >= AWAY_SECONDS));
  const ownUnseen = ownNotes.filter(({ order }) => order > recall(ownKey, 0));
  const markAsSeen = () => {
    if (notes.length) remember(seenKey, notes[notes.length - 1].number);
    if (ownUnseen.length) remember(ownKey, ownUnseen[ownUnseen.length - 1].order);
  };

  useEffect(() => {
    if (!isVisible.value || wasAway) return;
    for (const note of ownUnseen.filter(({ isNews }) => isNews)) tell(note.text);
    markAsSeen();
  });
  useEffect(() => {
    if (!wasAway || !isVisible.value) return;
    api<Missed>(`${room.topic}/missed?player=${player}&after=${seen}`).then(
      (found) => {
        learnNames(found.names);
        setMissed(found);
      },
      () => {}, // It is asked again when the stream comes back.
    );
  }, [wasAway, isVisible.value, isLive.value, notes.at(-1)?.number]);
  const dismiss = () => {
    markAsSeen();
    setMissed(undefined);
  };
  useEffect(() => {
    if (room.pending.value) dismiss(); // A player who makes a move has caught up.
  }, [room.pending.value]);

  if (!wasAway || !missed) return null;
  const others = missed.others.length
    ? missed.others
    : notes.filter((note) => note.number > (seen ?? 0)).slice(-5);
  return (
    <section class="cover away" aria-label="While you were away">
      <header>
        <h2>While you were away</h2>
        <button type="button" onClick={dismiss}>
          Got it
        </button>
      </header>
      <h3>To you</h3>
      {missed.yours.length + ownUnseen.length === 0 && <p class="muted">Nothing.</p>}
      <Notes notes={missed.yours} />
      <OwnNotes notes={ownUnseen} />
      <h3>To the others</h3>
      <Notes notes={others.filter((note) => !missed.yours.some((mine) => mine.number === note.number))} />
      <p class="muted">In all, {count(missed.count, "thing")} happened. The Story tab has each.</p>
    </section>
  );
}
