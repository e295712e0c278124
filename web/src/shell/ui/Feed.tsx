/** A room's story, the latest first, and the part of it that a returning player missed. */
import { useEffect, useState } from "preact/hooks";
import { now } from "../arcade";
import type { Note, Room } from "../room";
import { recall, remember } from "../storage";
import { ago } from "../words";
import { Sentence } from "./Name";

const AWAY = 60;

function Notes({ notes }: { notes: Note[] }) {
  return (
    <ol class="feed">
      {notes.toReversed().map((note) => (
        <li key={note.number} data-kind={note.kind}>
          <span>
            <Sentence text={note.text} />
          </span>
          <Age of={note.time} />
        </li>
      ))}
    </ol>
  );
}

function Age({ of }: { of: number }) {
  return <time>{ago(now.value - of)}</time>;
}

export function Feed({ room }: { room: Room }) {
  return <Notes notes={room.notes.value.slice(-60)} />;
}

export function WhileAway({ room }: { room: Room }) {
  const [missed, setMissed] = useState<Note[]>([]);
  const notes = room.notes.value;
  useEffect(() => {
    if (!notes.length || document.hidden) return;
    const seen = recall<number | null>(`seen/${room.topic}`, null);
    const unseen = notes.filter((note) => seen !== null && note.number > seen);
    if (unseen.length && now.peek() - unseen[0].time >= AWAY) setMissed(unseen);
    remember(`seen/${room.topic}`, notes.at(-1)?.number);
  }, [notes]);
  if (!missed.length) return null;
  return (
    <section class="panel away">
      <header>
        <h2>While you were away</h2>
        <button type="button" onClick={() => setMissed([])}>
          Got it
        </button>
      </header>
      <Notes notes={missed} />
    </section>
  );
}
