import { useRef, useState } from "preact/hooks";
import { me } from "../../shell/player";
import { useFreshNotes } from "../../shell/room/hooks";
import { Sentence } from "../../shell/ui/Name";
import { stakedLayout } from "./bidder";
import { Glyph, Grid } from "./Grid";
import { type Cell, has, type MatchRoom, type MatchView, may } from "./state";

/** A smaller cell than this, in pixels, is easy to miss with a thumb. */
const THUMB = 44;

export type Aim = ReturnType<typeof useAim>;

/** The cell that a player has tapped and not yet confirmed. It lasts for one move. */
export function useAim(room: MatchRoom, view: MatchView) {
  const [aimed, setAimed] = useState<{ cell: Cell; move: string }>();
  const move = `${view.level} ${view.board.join()}`;
  const cell = aimed?.move === move && may(room, "play") ? aimed.cell : null;
  return { cell, at: (next: Cell) => setAimed({ cell: next, move }) };
}

export function Board({ room, view, aim }: { room: MatchRoom; view: MatchView; aim: Aim }) {
  const frame = useRef<HTMLDivElement>(null);
  const pending = room.pending.value?.do === "play" ? (room.pending.value.cell as Cell) : null;
  const myTurn = may(room, "play") && !pending;
  const markAt = ([r, c]: Cell) => view.board[r][c];

  const pick = (cell: Cell) => {
    if (!myTurn || !".?".includes(markAt(cell))) return;
    const size = frame.current?.querySelector(".cell")?.clientWidth ?? 0;
    const cramped = size < THUMB && matchMedia("(any-pointer: coarse), (max-width: 40rem)").matches;
    if (cramped || markAt(cell) === "?") aim.at(cell);
    else room.act({ do: "play", cell });
  };
  const ghost = pending ?? aim.cell;
  const secrets = view.bidder === me.value?.address ? stakedLayout(room, view.level, view.bidder) : null;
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
    <div class="felt match-board" ref={frame} data-my-turn={myTurn}>
      <div key={view.level} class={view.level > 1 && view.fresh.length === 0 ? "growing" : ""}>
        <Grid rows={rows} label="The board" flags={flags} secrets={secrets} onPick={pick}>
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
  );
}

/** A reveal, large over the board for a moment. */
function Flourish({ room }: { room: MatchRoom }) {
  const note = useFreshNotes(room).findLast((each) => ["star", "bomb"].includes(each.kind));
  if (!note) return null;
  return (
    <div key={note.number} class={`flourish ${note.kind}`}>
      <Glyph mark={note.kind === "star" ? "*" : "B"} />
      <p>
        <Sentence text={note.text} />
      </p>
    </div>
  );
}
