/** Drawing a level. The arcade checks it with its cells covered, so it never learns what they hold. */
import { useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { api } from "../../shell/api";
import { shortOf } from "../../shell/chips";
import { keepOwn, own, ownSwitch } from "../../shell/own/own";
import { me, requirePlayer } from "../../shell/player";
import { usePlan } from "../../shell/room/hooks";
import { Message } from "../../shell/room/Message";
import { complain } from "../../shell/toasts";
import { Button } from "../../shell/ui/Button";
import { Switch } from "../../shell/ui/Switch";
import { count, span } from "../../shell/words";
import { propose } from "./bidder";
import { Glyph, Grid } from "./Grid";
import { type Cell, covered, GROWTH, has, type MatchRoom, type MatchView, withCentre } from "./state";

const TOOLS = { X: "X", O: "O", "*": "Star", B: "Bomb" };
const handOver = ownSwitch("arcade-reveals", true);
const draftKey = (room: MatchRoom, level: number) => `draft/${room.topic}/${level}`;

/** For somebody who drew a layout and did not stake on it in time. */
export function missedTheBidding(room: MatchRoom, view: MatchView, level: number) {
  const hasDrawn = /[^.]/.test(own<string[]>(draftKey(room, level), []).join(""));
  const hasStaked = (me.value?.address as Address) in (view.contests[level - 2]?.stakes ?? {});
  if (!hasDrawn || hasStaked || view.phase === "bidding") return null;
  return <b>Bidding closed before you staked, so your layout cost you nothing.</b>;
}

export type Design = ReturnType<typeof useDesign>;

export function useDesign(room: MatchRoom, view: MatchView, isOpen: boolean) {
  const [level, side] = [view.level + 1, view.board.length + 2 * GROWTH];
  const blank = Array<string>(side).fill(".".repeat(side));
  const rows = own(draftKey(room, level), blank);
  /** What Suggest or Clear last wiped. */
  const [wiped, setWiped] = useState<string[]>();
  const [tool, setTool] = useState("X");
  const suggested = useRef(0);
  const answer = usePlan(room, isOpen ? { do: "propose", layout: covered(rows) } : null);
  const problems = (answer?.plan?.notes[0].data?.problems ?? []) as { text: string; cells: Cell[] }[];
  const isBlank = rows.join() === blank.join();
  const draw = (next: string[], wipes?: string[]) => {
    keepOwn(draftKey(room, level), next);
    setWiped(wipes);
  };
  /** Several suggestions in a row still undo to what the player drew. */
  const replace = (next: string[]) => draw(next, wiped ?? (isBlank ? undefined : rows));
  const proposed = answer?.plan?.view.contests
    .at(-1)
    ?.proposals.find(({ bidder }) => bidder === me.value?.address);
  return {
    level,
    rows,
    isBlank,
    forcedWin: proposed?.forced_win,
    undo: wiped?.length === side ? () => draw(wiped) : undefined,
    answer,
    problems,
    tool,
    setTool,
    clear: () => replace(blank),
    paint: ([r, c]: Cell) =>
      draw(rows.with(r, rows[r].slice(0, c) + (rows[r][c] === tool ? "." : tool) + rows[r].slice(c + 1))),
    async suggest() {
      const { suggestions } = await api<{ suggestions: string[][] }>(
        `${room.topic}/advice?player=${requirePlayer().address}`,
      );
      const layout = suggestions[suggested.current++ % suggestions.length];
      if (layout) replace(layout.map((row) => row.replace(/\?/g, () => (Math.random() < 0.4 ? "B" : "*"))));
    },
  };
}

export function EditorGrid({ view, design }: { view: MatchView; design: Design }) {
  const flags = (cell: Cell) => ({
    barred: cell.every((n) => n >= 2 && n < design.rows.length - 2),
    wrong: design.problems.some((problem) => has(problem.cells, cell)),
  });
  return (
    <div class="felt match-board editor">
      <Grid
        rows={withCentre(design.rows, view.board)}
        label="Your layout"
        flags={flags}
        onPick={design.paint}
      />
      <fieldset class="tools" aria-label="Tap the outer cells to draw or rub out">
        {Object.entries(TOOLS).map(([mark, name]) => (
          <label key={mark}>
            <input
              type="radio"
              name="tool"
              aria-label={name}
              checked={design.tool === mark}
              onChange={() => design.setTool(mark)}
            />
            <Glyph mark={mark} />
          </label>
        ))}
      </fieldset>
    </div>
  );
}

interface Props {
  room: MatchRoom;
  view: MatchView;
  design: Design;
  onBack: () => void;
}

export function EditorControls({ room, view, design, onBack }: Props) {
  const { level, rows, answer, problems, isBlank, forcedWin } = design;
  const { stake } = view.settings;
  const refusal = answer?.problem ?? shortOf(stake);
  const isValid = problems.length === 0;
  const words = () => {
    if (refusal) return refusal;
    if (isBlank) return "Place as many X as O, and three stars or bombs.";
    if (!answer) return "…";
    if (isValid && forcedWin)
      return `This is a forced win for ${forcedWin}, so the governors will hardly choose it.`;
    return isValid ? "This layout is valid." : problems.map(({ text }) => `${text}.`).join(" ");
  };
  const confirm = isValid
    ? { title: `Stake on level ${level}?`, body: <Revealing view={view} />, yes: "Yes, stake" }
    : { title: "This layout breaks the rules", body: <Slashing view={view} />, yes: "Send it anyway" };
  return (
    <>
      <Message isProblem={Boolean(refusal || forcedWin) || (!isValid && !isBlank)}>{words()}</Message>
      <div class="buttons">
        <button type="button" aria-label="Back to the board" onClick={onBack}>
          ‹
        </button>
        <button type="button" onClick={() => design.suggest().catch(complain)}>
          Suggest
        </button>
        <button type="button" onClick={design.clear}>
          Clear
        </button>
        <button type="button" disabled={!design.undo} onClick={design.undo}>
          Undo
        </button>
        <Button
          class={isValid ? "primary" : ""}
          label={`Stake ${count(stake, "chip")}`}
          cost={stake}
          meaning={[rows, isValid]}
          confirm={confirm}
          disabled={!answer?.plan}
          why={refusal ?? (isBlank && "Draw a layout first, or tap Suggest.")}
          run={() => propose(room, level, rows, isValid && handOver.isOn(), stake)}
        />
      </div>
    </>
  );
}

function Revealing({ view }: { view: MatchView }) {
  const { stake, reward, reveal_time } = view.settings;
  return (
    <>
      <p>
        If it is chosen, you get your {count(stake, "chip")} back{reward > 0 && ` and ${reward} more`} when
        the level ends. If not, you get them back at once.
      </p>
      <Switch
        label="Let the arcade reveal for me"
        detail="It then knows your stars and bombs."
        on={handOver.isOn()}
        onChange={handOver.set}
      />
      {!handOver.isOn() && (
        <p class="problem">
          Keep any page of this arcade open. A hidden tab will do on a computer, but a phone may stop it. A
          cell that is not revealed within {span(reveal_time)} costs your stake.
        </p>
      )}
    </>
  );
}

function Slashing({ view }: { view: MatchView }) {
  const stake = count(view.settings.stake, "chip");
  if (me.value?.address !== view.settings.treasury)
    return <p>It will not be used, and you will lose {stake}.</p>;
  return <p>It will not be used. Your {stake} go to the treasury, which is you, so you get them back.</p>;
}
