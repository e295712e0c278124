import { useEffect, useRef, useState } from "preact/hooks";
import { Sentence } from "../../shell/ui/Name";
import { Glyph, Grid } from "./Grid";
import { type Cell, has, type MatchRoom, type MatchView, may } from "./state";

/** A smaller cell than this, in pixels, is easy to miss with a thumb. */
const THUMB = 44;

export function Board({ room, view }: { room: MatchRoom; view: MatchView }) {
  const [aimed, setAimed] = useState<Cell | null>(null);
  const frame = useRef<HTMLDivElement>(null);
  const firstLevel = useRef(view.level).current;
  useEffect(() => setAimed(null), [view.steps]);
  const pending = room.pending.value?.do === "play" ? (room.pending.value.cell as Cell) : null;
  const myTurn = may(room, "play") && !pending;
  const markAt = ([r, c]: Cell) => view.board[r][c];
  const play = (cell: Cell) => room.act({ do: "play", cell });

  const pick = (cell: Cell) => {
    if (!myTurn || !".?".includes(markAt(cell))) return;
    const size = frame.current?.querySelector(".cell")?.clientWidth ?? 0;
    const cramped = size < THUMB && matchMedia("(any-pointer: coarse), (max-width: 40rem)").matches;
    if (cramped || markAt(cell) === "?") setAimed(cell);
    else play(cell);
  };
  const ghost = pending ?? aimed;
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
  return (
    <>
      <div class="felt match-board" ref={frame} data-my-turn={myTurn}>
        <div key={view.level} class={view.level > firstLevel ? "growing" : ""}>
          <Grid rows={rows} label="The board" flags={flags} onPick={pick}>
            {from && to && (
              <path
                class="winning-line"
                pathLength={1}
                d={`M${from[1] + 0.5} ${from[0] + 0.5}L${to[1] + 0.5} ${to[0] + 0.5}`}
              />
            )}
          </Grid>
        </div>
        <Flourish room={room} />
      </div>
      {aimed && myTurn && (
        <div class="row confirm">
          <button type="button" class="primary grow" onClick={() => play(aimed)}>
            {markAt(aimed) === "?"
              ? `Press it: a star, or a bomb that loses the ${view.settings.bomb}`
              : `Mark ${aimed.join(", ")}`}
          </button>
          <button type="button" onClick={() => setAimed(null)}>
            Cancel
          </button>
        </div>
      )}
    </>
  );
}

/** A reveal or a toss, large over the board for a moment. */
function Flourish({ room }: { room: MatchRoom }) {
  const notes = room.notes.value;
  const before = useRef(notes.at(-1)?.number ?? 0).current;
  const note = notes.findLast((each) => each.number > before && ["star", "bomb", "toss"].includes(each.kind));
  if (!note) return null;
  return (
    <div key={note.number} class={`flourish ${note.kind}`}>
      {note.kind === "toss" ? (
        <span class="coin">{String(note.data?.coin)}</span>
      ) : (
        <Glyph mark={note.kind === "star" ? "*" : "B"} />
      )}
      <p>
        <Sentence text={note.text} />
      </p>
    </div>
  );
}
