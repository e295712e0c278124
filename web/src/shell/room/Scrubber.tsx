import { useEffect, useState } from "preact/hooks";
import { api, isARecording } from "../api";
import { linkTo } from "../arcade";
import type { Note, Notes } from "../generated";
import { withNames } from "../names";
import { inSentences } from "../news";
import { DialogButton } from "../ui/Dialog";
import { Sentence } from "../ui/Name";
import { Share } from "../ui/Share";
import { Message } from "./Message";
import type { Room } from "./room";

const PACE_MS = 1100;

/** The controls of a replay. Each moment has its own link. */
export function Scrubber({ room, step, chapters }: { room: Room; step: number; chapters: string[] }) {
  const [isRunning, setRunning] = useState(false);
  const [jumps, setJumps] = useState<Note[]>([]);
  const [last, shown] = [room.present.value?.view.steps ?? step, room.view.value?.steps];
  const goTo = (wanted: number) => room.goTo(Math.max(0, Math.min(last, wanted)));
  useEffect(() => {
    api<Notes>(`${room.topic}/notes?kinds=${chapters.join()}`).then(
      ({ notes }) => setJumps(notes),
      () => {},
    );
  }, []);
  useEffect(() => {
    if (!isRunning || shown !== step) return;
    const timer = setTimeout(() => (step < last ? goTo(step + 1) : setRunning(false)), PACE_MS);
    return () => clearTimeout(timer);
  }, [isRunning, step, shown]);
  return (
    <div class="scrubber">
      <Message>
        <Sentence text={inSentences(room.notes.value.filter((note) => note.step === shown))} />
      </Message>
      <div class="row">
        <b>
          Move {Math.min(step, last)} of {last}
        </b>
        <input
          type="range"
          aria-label="Move"
          min={0}
          max={last}
          value={step}
          onInput={(event) => goTo(Number(event.currentTarget.value))}
        />
        {!isARecording() && (
          <button type="button" class="primary" aria-label="Back to now" onClick={() => room.goTo(null)}>
            Now
          </button>
        )}
      </div>
      <div class="row">
        <button type="button" aria-label="Previous move" onClick={() => goTo(step - 1)}>
          ‹
        </button>
        <button type="button" onClick={() => setRunning(!isRunning)}>
          {isRunning ? "Pause" : "Run"}
        </button>
        <button type="button" aria-label="Next move" onClick={() => goTo(step + 1)}>
          ›
        </button>
        <select
          class="grow"
          aria-label="Jump to"
          value=""
          onChange={({ currentTarget }) => currentTarget.value && goTo(Number(currentTarget.value))}
        >
          <option value="">Jump to…</option>
          {jumps.map((note) => (
            <option key={note.number} value={note.step}>
              {withNames(note.text)}
            </option>
          ))}
        </select>
        {!isARecording() && (
          <DialogButton label="Link" title="The link to this moment" onOpen={() => setRunning(false)}>
            <Share link={linkTo(`/${room.topic}?step=${step}`)} label="The link to this moment" />
          </DialogButton>
        )}
      </div>
    </div>
  );
}
