import { Name } from "../../shell/ui/Name";
import { count } from "../../shell/words";
import { Hull } from "./Hull";
import { type Pilot, pointsShown } from "./pilot";
import { type BattleView, type Cell, colourOf, NO_COLOUR } from "./state";

export function Jury({ view }: { view: BattleView }) {
  const jurors = Object.keys(view.jurors).length;
  const votes = Object.entries<number>(view.votes);
  if (!jurors && !votes.length) return null;
  return (
    <section class="jury">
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
      <ul class="plain">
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
    <details class="roster">
      <summary>All {view.seats.length} tanks</summary>
      <ul class="plain">
        {view.seats.map((player, seat) => {
          const { at, hearts } = view.tanks[player];
          return (
            <li key={player}>
              <button type="button" class="quiet" onClick={() => onSelect(at)}>
                <Badge colour={hearts ? colourOf(seat) : NO_COLOUR} />
                <Name of={player} plain />
              </button>
              {hearts ? `♥${hearts} ◆${pointsShown(view, pilot, player)}` : "dead"}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
