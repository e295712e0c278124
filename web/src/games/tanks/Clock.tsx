/** Two lines for the whole game, so that the board under them never moves. */
import { now } from "../../shell/arcade";
import { Countdown } from "../../shell/ui/Countdown";
import { count } from "../../shell/words";
import type { Pilot } from "./pilot";
import type { BattleView } from "./state";

const MOST_HEARTS_DRAWN = 6;

export function Clock({ view, pilot }: { view: BattleView; pilot: Pilot | null }) {
  // The keeper adds no heart to a board that has plenty, and that one stays due.
  const nextHeart = view.next_heart && view.next_heart > now.value ? view.next_heart : null;
  return (
    <>
      <p class="timers">
        {pilot ? <Vitals pilot={pilot} /> : <span>{count(view.seats.length, "tank")}</span>}
        {nextHeart && (
          <span>
            New ♥ <Countdown to={nextHeart} />
          </span>
        )}
        {view.next_point && (
          <span>
            Next ◆ <Countdown to={view.next_point} />
          </span>
        )}
      </p>
      <p class="pace" data-mood={moodOf(view)}>
        <span>
          <Pace view={view} />
        </span>
        {view.ends && !view.paused_until && (
          <span>
            Ends <Countdown to={view.ends} />
          </span>
        )}
      </p>
    </>
  );
}

function Vitals({ pilot: { tank, points, knowsItsPoints } }: { pilot: Pilot }) {
  const hearts = tank.hearts > MOST_HEARTS_DRAWN ? `♥ ${tank.hearts}` : "♥".repeat(tank.hearts);
  return (
    <b class="vitals">
      <span key={tank.hearts} class="hearts" role="img" aria-label={count(tank.hearts, "heart")}>
        {hearts || "Dead"}
      </span>{" "}
      ◆ {knowsItsPoints ? count(points, "point") : `${points} + ? points`}
    </b>
  );
}

function moodOf(view: BattleView) {
  if (view.paused_until || view.cease_fire_ends) return "calm";
  return view.is_endgame ? "endgame" : undefined;
}

function Pace({ view }: { view: BattleView }) {
  const line = (head: string, rest = "", until?: number | null) => (
    <>
      <b>{head}</b> {rest} {until && <Countdown to={until} />}
    </>
  );
  if (view.phase === "lobby") {
    const taken = `${view.seats.length} of ${view.settings.seats} seats are taken.`;
    return line(taken, view.seats.length < 2 ? "Cancelled in" : "Starts in", view.closes);
  }
  if (view.phase !== "playing")
    return line({ drawing: "Drawing places…", over: "The game is over", cancelled: "Cancelled" }[view.phase]);
  if (view.paused_until) return line("Paused.", "It goes on in", view.paused_until);
  if (view.cease_fire_ends) return line("Cease-fire.", "Shots in", view.cease_fire_ends);
  if (view.is_endgame) return line("Endgame.", "Ranges grow");
  return line(
    `Epoch ${view.epoch}.`,
    view.endgame_begins ? "Endgame in" : "Fire at will",
    view.endgame_begins,
  );
}
