/** Two lines for the whole game, so that the board under them never moves. */
import { Countdown } from "../../shell/ui/Countdown";
import { count, number } from "../../shell/words";
import type { BattleView } from "./state";

export function Clock({ view }: { view: BattleView }) {
  return (
    <>
      <p class="timers">
        {view.next_point && (
          <span>
            Next ◆ <Countdown to={view.next_point} />
          </span>
        )}
        {view.next_heart && (
          <span>
            ♥ in <Countdown to={view.next_heart} brief />
          </span>
        )}
        {view.ends && (
          <span>
            Ends <Countdown to={view.ends} brief />
          </span>
        )}
        {!view.ends && <span>{count(view.seats.length, "tank")}</span>}
        {view.phase !== "cancelled" && (
          <span>
            Prize <b>{number(view.prize)}</b>
          </span>
        )}
      </p>
      <Pace view={view} />
    </>
  );
}

function Pace({ view }: { view: BattleView }) {
  if (view.phase === "lobby") {
    return (
      <p class="pace">
        <b>
          {view.seats.length} of {view.settings.seats} seats are taken.
        </b>{" "}
        {view.seats.length < 2 ? "Cancelled" : "Starts"} in <Countdown to={view.closes} />
      </p>
    );
  }
  if (view.phase !== "playing") {
    return (
      <p class="pace">
        <b>{{ drawing: "Drawing places…", over: "The game is over", cancelled: "Cancelled" }[view.phase]}</b>
      </p>
    );
  }
  if (view.paused_until) {
    return (
      <p class="pace cease-fire">
        <b>Paused.</b> It goes on in <Countdown to={view.paused_until} />
      </p>
    );
  }
  if (view.cease_fire_ends) {
    return (
      <p class="pace cease-fire">
        <b>Cease-fire.</b> Shots begin in <Countdown to={view.cease_fire_ends} />
      </p>
    );
  }
  if (view.is_endgame) {
    return (
      <p class="pace endgame">
        <b>Endgame.</b> No new hearts, and ranges grow
      </p>
    );
  }
  return (
    <p class="pace">
      <b>Epoch {view.epoch}.</b>{" "}
      {view.endgame_begins ? (
        <>
          The endgame is in <Countdown to={view.endgame_begins} />
        </>
      ) : (
        "Fire at will"
      )}
    </p>
  );
}
