import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../arcade";
import type { Room } from "../room";
import { DialogButton } from "./Dialog";
import { Share } from "./Share";

/** The controls of a replay. Each moment has its own link. */
export function Scrubber({ room, step }: { room: Room; step: number }) {
  const [running, setRunning] = useState(false);
  const [last, shown] = [room.steps.value, room.view.value?.steps];
  useEffect(() => {
    if (!running || shown !== step) return;
    const timer = setTimeout(() => (step < last ? room.goTo(step + 1) : setRunning(false)), 800);
    return () => clearTimeout(timer);
  }, [running, step, shown]);
  return (
    <section class="outcome row wrap scrubber">
      <button type="button" onClick={() => setRunning(!running)}>
        {running ? "Pause" : "Play"}
      </button>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={last}
        value={step}
        onInput={(event) => room.goTo(Number(event.currentTarget.value))}
      />
      <b>
        Move {Math.min(step, last)} of {last}
      </b>
      <DialogButton label="Link" title="The link to this moment">
        <Share link={linkTo(`/${room.topic}?step=${step}`)} label="The link to this moment" />
      </DialogButton>
      <button type="button" class="primary" onClick={() => room.goTo(null)}>
        Back to now
      </button>
    </section>
  );
}
