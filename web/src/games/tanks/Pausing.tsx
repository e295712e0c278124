import { useState } from "preact/hooks";
import { presentTime } from "../../shell/arcade";
import { me } from "../../shell/player";
import { Button } from "../../shell/ui/Button";
import { span } from "../../shell/words";
import type { BattleRoom, BattleView } from "./state";

const HOUR = 3600;
const LENGTHS = [600, HOUR, 8 * HOUR, 24 * HOUR, 72 * HOUR];
/** Time enough for the transaction to land, and for the others to look up. */
const NOTICE = 30;

export function Pausing({ room, view }: { room: BattleRoom; view: BattleView }) {
  const [length, setLength] = useState(HOUR);
  const { timekeeper } = view.settings;
  const player = me.value?.address;
  if (view.phase !== "playing" || !timekeeper || (player !== timekeeper && player !== view.creator))
    return null;
  const pauseFor = (seconds: number) => room.act({ do: "pause", until: Math.round(presentTime()) + seconds });
  const confirm = {
    title: `Pause for ${span(length)}?`,
    body: "Nobody acts or earns, and every deadline moves.",
    yes: "Yes, pause",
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
      <Button label="Pause the game…" confirm={confirm} meaning={length} run={() => pauseFor(length)} />
      {view.paused_until && player === timekeeper && (
        <Button label={`Go on in ${span(NOTICE)}`} run={() => pauseFor(NOTICE)} />
      )}
    </div>
  );
}
