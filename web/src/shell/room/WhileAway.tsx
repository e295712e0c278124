/** What a returning player missed, beginning with what happened to them. It stays until they dismiss it. */

import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { presentTime } from "../arcade";
import type { Missed } from "../generated";
import { learnNames } from "../names";
import { inSentences, isNews } from "../news";
import { keepOwn, own } from "../own/own";
import { me } from "../player";
import { recall, remember } from "../storage";
import { isLive } from "../stream/tab";
import { tell } from "../toasts";
import { isVisible } from "../visible";
import { count } from "../words";
import type { ReadMarks } from "./marks";
import { type Room, SPECTATOR } from "./room";
import { Notes, type OwnNote, OwnNotes } from "./Story";

const AWAY_SECONDS = 60;
const TOLD_IN_PASSING = 3;
const FOLLOWED_AT_A_GLANCE = 20;
const NOTHING: Missed = { count: 0, kinds: {}, yours: [], left_out: 0, others: [], names: {} };

interface Props {
  room: Room;
  marks: ReadMarks;
  ownNotes: OwnNote[];
  /** The kinds of line that the board shows by itself. */
  shown: string[];
}

const isOld = (time: number) => presentTime() - time >= AWAY_SECONDS;

export function WhileAway({ room, marks, ownNotes, shown }: Props) {
  const player = me.value?.address ?? SPECTATOR;
  const [seenKey, ownKey] = [`seen/${room.topic}/${player}`, `seen-own/${room.topic}`];
  const notes = room.present.value?.notes ?? [];
  /** Null while the player is up to date, and undefined until that is known. */
  const [missed, setMissed] = useState<Missed | null>();
  const ownUnseen = ownNotes.filter(({ order, isNews }) => isNews && order > own(ownKey, 0));
  const isWatching = isVisible.value && isLive.value;

  const seenHere = recall<number | null>(seenKey, null);
  const askWhatWasMissed = () => {
    const after = Math.max(seenHere ?? 0, marks.marks.peek().story ?? 0);
    return api<Missed>(`${room.topic}/missed?player=${player}&after=${after}`);
  };

  useEffect(() => {
    if (!isWatching || !marks.areKnown.value) return setMissed((before) => before || undefined);
    let isWanted = true;
    const isANewcomer = seenHere === null && !me.peek();
    const asked = isANewcomer ? Promise.resolve(NOTHING) : askWhatWasMissed();
    const decide = (found: Missed) => {
      learnNames(found.names);
      const yours = found.yours.filter((note) => note.headline || !shown.includes(note.kind));
      const isALongGap =
        seenHere !== null &&
        (Object.values(found.kinds).some(isOld) || found.count > FOLLOWED_AT_A_GLANCE) &&
        Object.keys(found.kinds).some((kind) => !shown.includes(kind));
      const hasOldNews = yours.some((note) => isOld(note.time));
      if (yours.length > TOLD_IN_PASSING || hasOldNews || isALongGap) return setMissed(found);
      tell(inSentences(yours.filter((note) => !shown.includes(note.kind))));
      setMissed(null);
    };
    asked.then(
      (found) => isWanted && decide(found),
      () => isWanted && setMissed(null),
    );
    return () => {
      isWanted = false;
    };
  }, [isWatching, marks.areKnown.value]);

  useEffect(() => {
    if (!missed) return; // While it shows, it keeps up with what happens.
    let isWanted = true;
    askWhatWasMissed().then(
      (found) => isWanted && setMissed((before) => before && found),
      () => {},
    );
    return () => {
      isWanted = false;
    };
  }, [Boolean(missed), notes.at(-1)?.number]);

  useEffect(() => {
    if (missed !== null || !isWatching || notes.length === 0) return;
    remember(seenKey, notes[notes.length - 1].number);
    const latestNews = notes.findLast(isNews)?.number ?? 0;
    if (latestNews > (marks.marks.peek().story ?? 0)) marks.raise({ story: latestNews });
    for (const note of ownUnseen) tell(note.text);
    if (ownUnseen.length) keepOwn(ownKey, ownUnseen[ownUnseen.length - 1].order);
  }, [missed, isWatching, notes.at(-1)?.number, ownUnseen.length]);

  const dismiss = () => {
    if (!missed) return;
    marks.raise({ story: missed.yours.at(-1)?.number ?? 0 });
    if (ownUnseen.length) keepOwn(ownKey, ownUnseen[ownUnseen.length - 1].order);
    setMissed(null);
  };
  useEffect(() => {
    if (room.pending.value) dismiss(); // A player who makes a move has caught up.
  }, [room.pending.value]);

  if (!missed) return null;
  const lately = notes.slice(-Math.min(5, missed.count)).filter((note) => !note.concerns.includes(player));
  const others = missed.others.length ? missed.others : lately;
  const hasYours = missed.yours.length + ownUnseen.length > 0;
  return (
    <section class="cover away" aria-label="While you were away">
      <header>
        <h2>While you were away</h2>
        <button type="button" onClick={dismiss}>
          Got it
        </button>
      </header>
      {hasYours && <h3>To you</h3>}
      <Notes notes={missed.yours} joinsRepeats />
      {missed.left_out > 0 && <p class="muted">And {missed.left_out} earlier, of the same kinds.</p>}
      <OwnNotes notes={ownUnseen} />
      {hasYours && others.length > 0 && <h3>To the others</h3>}
      <Notes notes={others} joinsRepeats />
      <p class="muted">In all, {count(missed.count, "thing")} happened. The Story tab has each.</p>
    </section>
  );
}
