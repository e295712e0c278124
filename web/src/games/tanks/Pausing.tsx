/** Pausing a game and ending its pause: at once for a timekeeper, and by agreement for the tanks. */
import { useState } from "preact/hooks";
import { presentTime } from "../../shell/arcade";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { Message } from "../../shell/room/Message";
import { Button } from "../../shell/ui/Button";
import { Sentence } from "../../shell/ui/Name";
import { listing, span, timeOfDay } from "../../shell/words";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, hasFullFairPlay } from "./state";

const HOUR = 3600;
const LENGTHS = [600, HOUR, 8 * HOUR, 24 * HOUR, 72 * HOUR];
/** Time enough for the transaction to land, and for the others to look up. */
const NOTICE = 30;

interface Props {
  room: BattleRoom;
  view: BattleView;
  pilot: Pilot | null;
}

const pauseFor = (room: BattleRoom, seconds: number) =>
  room.act({ do: "pause", until: Math.round(presentTime()) + seconds });
const hasAVoice = ({ view, pilot }: Props) => hasFullFairPlay(view) && Boolean(pilot?.alive);

/** When a game with nights off next sleeps, in the reader's own time. */
export const bedtime = ({ next_on_the_schedule: time }: BattleView) =>
  time ? `The game sleeps at ${timeOfDay(time * 1000)}.` : "";

export function Pausing(props: Props) {
  const { room, view } = props;
  const [length, setLength] = useState(HOUR);
  const isAtOnce = room.advice.value?.may_pause_at_once;
  if (view.phase !== "playing" || !(isAtOnce || hasAVoice(props))) return null;
  const confirm = {
    title: `${isAtOnce ? "Pause" : "Ask to pause"} for ${span(length)}?`,
    body: `${isAtOnce ? "" : "It pauses once every tank has agreed. "}Nobody acts or earns, and every deadline moves.`,
    yes: isAtOnce ? "Yes, pause" : "Yes, ask",
  };
  return (
    <div class="row wrap">
      <select
        aria-label="For how long"
        value={length}
        onChange={(event) => setLength(Number(event.currentTarget.value))}
      >
        {LENGTHS.map((seconds) => (
          <option key={seconds} value={seconds}>
            {span(seconds)}
          </option>
        ))}
      </select>
      <Button
        label={isAtOnce ? "Pause the game…" : "Ask for a pause…"}
        confirm={confirm}
        meaning={length}
        why={!isAtOnce && view.paused_until !== null && "The game is paused already."}
        run={() => pauseFor(room, length)}
      />
      {view.pause_askers.length > 0 && (
        <p class="muted">
          <Sentence text={`A pause is asked for by ${listing(view.pause_askers)}.`} />
        </p>
      )}
    </div>
  );
}

/** The controls of a game that is paused. */
export function Paused(props: Props) {
  const { room, view } = props;
  const player = me.value?.address ?? "";
  const wakes = timeOfDay(Date.now() + ((view.paused_until ?? 0) - presentTime()) * 1000);
  const askers = view.resume_askers.length
    ? `${listing(view.resume_askers)} would go on now.`
    : "Talk goes on.";
  const hasAsked = view.resume_askers.includes(player);
  return (
    <>
      <Message>
        <Sentence text={`The game rests until ${wakes}, and its deadlines move. ${askers}`} />
      </Message>
      <div class="buttons">
        {hasAVoice(props) && (
          <Act
            room={room}
            label="Ask to go on now"
            action={{ do: "resume" }}
            why={hasAsked && "You have asked. The game goes on once every tank has."}
          />
        )}
        {room.advice.value?.may_pause_at_once && player === view.settings.timekeeper && (
          <Button label={`Go on in ${span(NOTICE)}`} run={() => pauseFor(room, NOTICE)} />
        )}
      </div>
    </>
  );
}
