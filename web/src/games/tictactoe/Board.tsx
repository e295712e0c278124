import { useRef, useState } from "preact/hooks";
import { me } from "../../shell/player";
import { stakedLayout } from "./bidder";
import { Grid } from "./Grid";
import { type Cell, has, type MatchRoom, type MatchView, may } from "./state";

/** A smaller cell than this, in pixels, is easy to miss with a thumb. */
const THUMB = 44;

export type Aim = ReturnType<typeof useAim>;

/** Where a board of small cells is magnified, and by how much. */
interface Lens {
  on: Cell;
  times: number;
}

/** The cell that a player has tapped and not yet confirmed. It lasts for one move. */
export function useAim(room: MatchRoom, view: MatchView) {
  const [aimed, setAimed] = useState<{ cell: Cell; lens?: Lens; move: string }>();
  const move = `${view.level} ${view.board.join()}`;
  const now = aimed?.move === move && may(room, "play") ? aimed : undefined;
  return {
    cell: now?.cell ?? null,
    lens: now?.lens,
    /** The lens stays where the first tap put it, so that no cell moves under a finger. */
    at: (cell: Cell, times: number) =>
      setAimed({ cell, move, lens: now?.lens ?? (times > 1.3 ? { on: cell, times } : undefined) }),
    drop: () => setAimed(undefined),
  };
}

export function Board({ room, view, aim }: { room: MatchRoom; view: MatchView; aim: Aim }) {
  const frame = useRef<HTMLDivElement>(null);
  const pending = room.pending.value?.do === "play" ? (room.pending.value.cell as Cell) : null;
  const myTurn = may(room, "play") && !pending;
  const markAt = ([r, c]: Cell) => view.board[r][c];

  const pick = (cell: Cell) => {
    if (!myTurn || !".?".includes(markAt(cell))) return;
    const size = frame.current?.querySelector<HTMLElement>(".cell")?.offsetWidth ?? THUMB;
    const cramped = size < THUMB && matchMedia("(any-pointer: coarse), (max-width: 40rem)").matches;
    if (cramped || markAt(cell) === "?") aim.at(cell, cramped ? THUMB / size : 1);
    else room.act({ do: "play", cell });
  };
  const ghost = pending ?? aim.cell;
  const secrets = view.bidder === me.value?.address ? stakedLayout(room, view.level) : null;
  const rows = view.board.map((row, r) =>
    [...row].map((mark, c) => (mark === "." && has([ghost], [r, c]) ? (view.turn ?? mark) : mark)).join(""),
  );
  const flags = (cell: Cell) => ({
    old: !has([...view.fresh, ghost], cell),
    last: has(view.fresh.slice(-1), cell),
    ghost: has([ghost], cell),
    pressed: has([view.pressed], cell),
  });
  const [from, to] = [view.line[0], view.line.at(-1)];
  const percent = (place: number) => `${(100 * (place + 0.5)) / view.board.length}%`;
  const magnified = aim.lens && {
    transform: `scale(${aim.lens.times})`,
    transformOrigin: aim.lens.on.toReversed().map(percent).join(" "),
  };
  return (
    <div class="felt match-board" ref={frame} data-my-turn={myTurn}>
      <div
        key={view.level}
        class={view.level > 1 && view.fresh.length === 0 ? "lens growing" : "lens"}
        style={magnified}
      >
        <Grid rows={rows} label="The board" flags={flags} secrets={secrets} onPick={pick}>
          <Numbers side={rows.length} />
          {from && to && (
            <path
              class="winning-line"
              pathLength={1}
              d={`M${from[1] + 0.5} ${from[0] + 0.5}L${to[1] + 0.5} ${to[0] + 0.5}`}
            />
          )}
        </Grid>
      </div>
      {aim.lens && (
        <button type="button" class="whole-board" onClick={aim.drop}>
          Whole board
        </button>
      )}
    </div>
  );
}

/** The numbers of the rows and the columns, by which the story and the buttons name a cell. */
function Numbers({ side }: { side: number }) {
  const size = 0.12 + side / 50;
  return (
    <g class="numbers" font-size={size}>
      {[...Array(side).keys()].map((n) => (
        <g key={n}>
          <text x={0.09} y={n + size + 0.04}>
            {n}
          </text>
          {n > 0 && (
            <text x={n + 0.09} y={size + 0.04}>
              {n}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
