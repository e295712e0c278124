/** A room's story, the latest first. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Notices } from "../account/Notices";
import { api } from "../api";
import { now } from "../arcade";
import type { Note, Notes as Page } from "../generated";
import { learnNames } from "../names";
import { me } from "../player";
import { complain } from "../toasts";
import { Change } from "../ui/Change";
import { DialogButton } from "../ui/Dialog";
import { Sentence } from "../ui/Name";
import { ago } from "../words";
import type { Room } from "./room";

/** A line that is for this player alone. A later one has a higher `order`. */
export interface OwnNote {
  order: number;
  text: string;
  /** Whether the player is told as it comes. */
  isNews?: boolean;
}

const SHOWN = 60;

/** With `joinsRepeats`, lines of the same words are one line, with their number. */
export function Notes({ notes, joinsRepeats }: { notes: Note[]; joinsRepeats?: boolean }) {
  const player = me.value?.address ?? "";
  const repeatsOf = (note: Note) => (joinsRepeats ? notes.filter(({ text }) => text === note.text) : [note]);
  if (notes.length === 0) return null;
  return (
    <ol class="feed">
      {notes.toReversed().map((note) => {
        const repeats = repeatsOf(note);
        const chips = repeats.reduce((sum, each) => sum + (each.chips[player] ?? 0), 0);
        return (
          note === repeats.at(-1) && (
            <li key={note.number} data-kind={note.kind} data-yours={note.concerns.includes(player)}>
              <span class="grow">
                <Sentence text={note.text} />
                {repeats.length > 1 && <b> ×{repeats.length}</b>}
              </span>
              {chips !== 0 && <Change chips={chips} />}
              <Age of={note.time} />
            </li>
          )
        );
      })}
    </ol>
  );
}

export function OwnNotes({ notes }: { notes: OwnNote[] }) {
  return (
    <ol class="plain own-notes">
      {notes.toReversed().map(({ order, text }) => (
        <li key={order}>
          <span>
            <Sentence text={text} />
          </span>
        </li>
      ))}
    </ol>
  );
}

function Age({ of }: { of: number }) {
  return <time>{ago(now.value - of)}</time>;
}

interface Props {
  room: Room;
  ownNotes: OwnNote[];
  replayFrom: number;
  children: ComponentChildren;
}

export function Story({ room, ownNotes, replayFrom, children }: Props) {
  const [earlier, setEarlier] = useState<Note[]>([]);
  const recent = room.notes.value;
  const isPresent = !room.isPast.value;
  const notes = isPresent && earlier.length ? withoutAGap(earlier, recent) : recent.slice(-SHOWN);
  const first = notes[0]?.number ?? 1;
  const showEarlier = async () => {
    const page = await api<Page>(`${room.topic}/notes?before=${first}`);
    learnNames(page.names);
    setEarlier([...page.notes, ...notes]);
  };
  return (
    <>
      {isPresent && (
        <div class="row wrap">
          <button type="button" disabled={!room.view.value?.steps} onClick={() => room.goTo(replayFrom)}>
            Watch the replay
          </button>
          {me.value && (
            <DialogButton label="Notify me" title="Notices">
              <Notices player={me.value} />
            </DialogButton>
          )}
        </div>
      )}
      {children}
      {room.view.value?.renames?.map((change) => (
        <p key={`${change.player} ${change.time}`} class="outcome">
          <bdi>{change.was}</bdi> is now called <bdi>{change.is_now}</bdi>.
        </p>
      ))}
      {isPresent && ownNotes.length > 0 && (
        <details open>
          <summary>Only you see these</summary>
          <OwnNotes notes={ownNotes} />
        </details>
      )}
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
