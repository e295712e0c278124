import { useEffect, useRef, useState } from "preact/hooks";
import { clock } from "../../shell/arcade";
import { count, number, timer } from "../../shell/words";
import type { TableView } from "./state";

/** The time left, and by how much a late move has just put it back. */
export function RoundClock({ view }: { view: TableView }) {
  const { round, end, settings } = view;
  const last = useRef({ round, end });
  const [added, setAdded] = useState(0);
  useEffect(() => {
    const before = last.current;
    last.current = { round, end };
    setAdded(before.round === round ? end - before.end : 0);
  }, [round, end]);
  const left = Math.max(0, end - clock.value);
  const staked = view.stakes.some((stakes) => Object.keys(stakes).length);
  return (
    <div class="round-clock" data-late={left > 0 && left <= settings.extend}>
      <h2>Round {round}</h2>
      <span class="time-left">
        {left ? <b role="timer">{timer(left)}</b> : staked ? "Settling…" : "A bid starts the clock"}
        {added > 0 && (
          <span key={end} class="added">
            +{count(added, "second")}
          </span>
        )}
      </span>
      <small>
        {left > 0 && end === view.latest_end ? "No more extensions" : `Next pool ${number(view.pool)}`}
      </small>
      <div class="fuse">
        <div style={{ width: `${(100 * left) / settings.duration}%` }} />
      </div>
    </div>
  );
}
