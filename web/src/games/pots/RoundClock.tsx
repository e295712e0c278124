import { useEffect, useRef, useState } from "preact/hooks";
import { now } from "../../shell/arcade";
import { Countdown } from "../../shell/ui/Countdown";
import { count, number } from "../../shell/words";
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
  const isYetToStart = now.value < view.start;
  const left = Math.max(0, end - now.value);
  const hasBids =
    view.stakes.some((stakes) => Object.keys(stakes).length) ||
    Object.keys(view.sealing?.unopened ?? {}).length > 0;
  const time = () => {
    if (view.is_closed) return "The table has closed";
    if (isYetToStart)
      return (
        <>
          Starts in <Countdown to={view.start} />
        </>
      );
    if (left)
      return (
        <b>
          <Countdown to={end} />
        </b>
      );
    if (!hasBids) return "A bid starts the clock";
    return view.sealing ? "Opening the bids…" : "Settling…";
  };
  return (
    <div class="round-clock" data-late={left > 0 && left <= settings.extend}>
      <h2>
        Round {round}
        {view.last_round && <small> of {view.last_round}</small>}
      </h2>
      <span class="time-left">
        {time()}
        {added > 0 && (
          <span key={end} class="added">
            +{count(added, "second")}
          </span>
        )}
      </span>
      <small>{aside(view, left)}</small>
      <div class="fuse">
        <div style={{ width: `${(100 * left) / settings.duration}%` }} />
      </div>
    </div>
  );
}

function aside(view: TableView, left: number) {
  if (left > 0 && view.end === view.latest_end) return "No more extensions";
  if (left > 0 && view.overtime && now.value >= view.overtime) return "Overtime: bidders only";
  if (view.round === view.last_round) return "The last round";
  return view.sealing ? "Bids are sealed" : `Next pool ${number(view.next_funds)}`;
}
