import { Countdown } from "../../shell/ui/Countdown";
import { Name } from "../../shell/ui/Name";
import { count, number } from "../../shell/words";
import { Hull } from "./Hull";
import type { Pilot } from "./pilot";
import { type BattleView, type Cell, colourOf, NO_COLOUR } from "./state";

export function Timers({ view }: { view: BattleView }) {
  const timers = { "Next point": view.next_point, "Next heart": view.next_heart, "Ends in": view.ends };
  return (
    <dl class="timers">
      {Object.entries(timers).map(
        ([label, time]) =>
          time && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <Countdown to={time} />
              </dd>
            </div>
          ),
      )}
      <div>
        <dt>Epoch</dt>
        <dd>{view.epoch}</dd>
      </div>
      <div>
        <dt>Prize</dt>
        <dd>{number(view.prize)}</dd>
      </div>
    </dl>
  );
}

/** One line for the whole game, so that the board under it never moves. */
export function Pace({ view }: { view: BattleView }) {
  const { cease_fire, endgame } = view.settings;
  if (!cease_fire && !endgame) return null;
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
      <b>Fire at will.</b>{" "}
      {view.endgame_begins && (
        <>
          The endgame is in <Countdown to={view.endgame_begins} />
        </>
      )}
    </p>
  );
}

export function Jury({ view }: { view: BattleView }) {
  const jurors = Object.values(view.tanks).filter((tank) => !tank.hearts).length - view.resigned.length;
  const votes = Object.entries<number>(view.votes);
  if (!jurors && !votes.length) return null;
  return (
    <section class="panel jury">
      <h2>The jury of the dead</h2>
      <p class="muted">
        {view.jury_leader ? (
          <>
            <Name of={view.jury_leader} /> will miss the next point, as the votes stand.
          </>
        ) : votes.length ? (
          "It is a tie, which curses nobody."
        ) : (
          `${count(jurors, "juror")}, and no vote yet in this epoch.`
        )}
      </p>
      <ul class="plain scroll">
        {votes.map(([player, against]) => (
          <li key={player}>
            <Name of={player} /> {count(against, "vote")}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Badge({ colour }: { colour: string }) {
  return (
    <svg class="badge" viewBox="-31 -20 62 40" aria-hidden="true">
      <Hull colour={colour} />
    </svg>
  );
}

export function Roster({
  view,
  pilot,
  onSelect,
}: {
  view: BattleView;
  pilot: Pilot | null;
  onSelect: (cell: Cell) => void;
}) {
  return (
    <details class="panel roster">
      <summary>All {view.seats.length} tanks</summary>
      <ul class="plain scroll">
        {view.seats.map((player, seat) => {
          const { at, hearts, points } = view.tanks[player];
          return (
            <li key={player}>
              <button type="button" class="quiet" onClick={() => onSelect(at)}>
                <Badge colour={hearts ? colourOf(seat) : NO_COLOUR} />
                <Name of={player} />
              </button>
              {hearts ? `♥${hearts} ◆${player === pilot?.address ? pilot.points : points}` : "dead"}
            </li>
          );
        })}
      </ul>
    </details>
  );
}

export function Podium({ view }: { view: BattleView }) {
  const survivors = Object.values(view.tanks).filter((tank) => tank.hearts).length;
  return (
    <section class="panel">
      <h2>{survivors === 1 ? "The last tank standing" : `${survivors} survivors share the win`}</h2>
      <ol class="podium">
        {view.places.slice(0, Math.min(12, Math.max(3, survivors))).map(([player, chips], n) => {
          const place = n < survivors ? 1 : n + 1;
          return (
            <li key={player} data-place={place}>
              <Badge colour={colourOf(view.seats.indexOf(player))} />
              <Name of={player} />
              <div>
                <b>{["1st", "2nd", "3rd"][place - 1]}</b> {count(chips, "chip")}
              </div>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
