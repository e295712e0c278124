/** Drawing a level. The arcade checks it with its cells covered, so it never learns what they hold. */
import { useRef, useState } from "preact/hooks";
import { usePlan } from "../../shell/room";
import { recall, remember } from "../../shell/storage";
import { Choice } from "../../shell/ui/Choice";
import { Switch } from "../../shell/ui/Switch";
import { count, span } from "../../shell/words";
import { propose } from "./bidder";
import { Grid } from "./Grid";
import { type Cell, covered, has, type MatchRoom, type MatchView } from "./state";

const TOOLS = [
  { value: "X", label: "X" },
  { value: "O", label: "O" },
  { value: "*", label: "Star" },
  { value: "B", label: "Bomb" },
];
const GROWTH = 3;

export function Editor({ room, view }: { room: MatchRoom; view: MatchView }) {
  const [level, side] = [view.level + 1, view.board.length + 2 * GROWTH];
  const blank = Array<string>(side).fill(".".repeat(side));
  const kept = `draft/${room.topic}/${level}`;
  const [rows, setRows] = useState(() => recall(kept, blank));
  const [tool, setTool] = useState("X");
  const [handOver, setHandOver] = useState(true);
  const suggested = useRef(0);
  const answer = usePlan(room, { do: "propose", layout: covered(rows) });
  const problems = (answer?.plan?.notes[0].data?.problems ?? []) as { text: string; cells: Cell[] }[];
  const untouched = rows.join() === blank.join();

  const draw = (next: string[]) => {
    remember(kept, next);
    setRows(next);
  };
  const paint = ([r, c]: Cell) =>
    draw(rows.with(r, rows[r].slice(0, c) + (rows[r][c] === tool ? "." : tool) + rows[r].slice(c + 1)));
  const suggest = () => {
    const { suggestions = [] } = room.advice.value ?? {};
    const layout = suggestions[suggested.current++ % suggestions.length];
    draw(layout.map((row) => row.replace(/\?/g, () => (Math.random() < 0.4 ? "B" : "*"))));
  };
  const centre = ([r, c]: Cell) => view.board[r - GROWTH]?.[c - GROWTH]?.replace(/[?*B]/, "#");
  const shown = rows.map((row, r) =>
    [...row].map((mark, c) => (mark === "." ? (centre([r, c]) ?? mark) : mark)).join(""),
  );
  const flags = (cell: Cell) => ({
    barred: cell.every((n) => n >= 2 && n < side - 2),
    wrong: problems.some((problem) => has(problem.cells, cell)),
  });
  const stake = count(view.settings.stake, "chip");
  const busy = room.pending.value !== null;
  return (
    <section class="panel editor">
      <div class="felt match-board">
        <Grid rows={shown} label="Your layout" flags={flags} onPick={paint} />
      </div>
      <div class="tools">
        <h2>Design level {level}</h2>
        <Choice
          legend="Tap the outer cells to draw or rub out"
          options={TOOLS}
          value={tool}
          onChange={setTool}
        />
        <div class="row">
          <button type="button" onClick={suggest}>
            Suggest a layout
          </button>
          <button type="button" onClick={() => draw(blank)}>
            Clear
          </button>
        </div>
        <div class={(problems.length && !untouched) || answer?.problem ? "problem" : "outcome"} role="status">
          {answer?.problem ??
            (problems.length
              ? problems.map(({ text }) => <p key={text}>{text}.</p>)
              : answer
                ? "This layout is valid."
                : "…")}
        </div>
        <Switch
          label="Let the arcade reveal for me"
          detail={`It then knows your cells. Otherwise keep this page open: a cell not revealed within ${span(view.settings.reveal_time)} costs your stake.`}
          on={handOver}
          onChange={setHandOver}
        />
        <button
          type="button"
          class="primary"
          disabled={busy || !answer?.plan || problems.length > 0}
          onClick={() => propose(room, level, rows, handOver)}
        >
          {busy ? "Sending…" : `Stake ${stake} on it`}
        </button>
        {problems.length > 0 && !untouched && (
          <button
            type="button"
            class="link"
            disabled={busy}
            onClick={() =>
              confirm(`You will lose ${stake}. Send it anyway?`) && propose(room, level, rows, false)
            }
          >
            Send it anyway, and be slashed
          </button>
        )}
      </div>
    </section>
  );
}
