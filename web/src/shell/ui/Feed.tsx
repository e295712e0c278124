/** A room's story, the latest first, and the part of it that a returning player missed. */
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { now } from "../arcade";
import type { Note, Room } from "../room";
import { recall, remember } from "../storage";
import { ago } from "../words";
import { learnNames, type Names, Sentence } from "./Name";
import { complain } from "./Toasts";

const AWAY = 60;
const SHOWN = 60;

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
  const [earlier, setEarlier] = useState<Note[]>([]);
  const recent = room.notes.value;
  const isPresent = room.step.value === null;
  const notes = isPresent && earlier.length ? withoutAGap(earlier, recent) : recent.slice(-SHOWN);
  const first = notes[0]?.number ?? 1;
  const showEarlier = async () => {
    const page = await api<{ notes: Note[]; names: Names }>(`${room.topic}/notes?before=${first}`);
    learnNames(page.names);
    setEarlier([...page.notes, ...notes]);
  };
  return (
    <>
      <Notes notes={notes} />
      {isPresent && first > 1 && (
        <button type="button" class="link" onClick={() => showEarlier().catch(complain)}>
          Show earlier
        </button>
      )}
    </>
  );
}

function withoutAGap(earlier: Note[], recent: Note[]) {
  const before = earlier.filter((note) => note.number < recent[0].number);
  const meets = before.at(-1)?.number === recent[0].number - 1;
  return meets ? [...before, ...recent] : recent;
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
