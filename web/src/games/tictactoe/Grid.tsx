/** A board of any level: for play, for the editor, or as a small picture. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Cell, cellsOf } from "./state";

interface Props {
  rows: string[];
  label: string;
  /** Words that the styles know, such as `fresh` or `wrong`. */
  flags?: (cell: Cell) => Record<string, boolean>;
  /** For its own bidder: the layout with its stars and bombs. */
  secrets?: string[] | null;
  onPick?: (cell: Cell) => void;
  /** Drawn over the board, where a cell is one unit. */
  children?: ComponentChildren;
}

const NAMES: Record<string, string> = {
  X: "X",
  O: "O",
  "?": "covered",
  "*": "star",
  B: "bomb",
  "#": "wall",
  ".": "empty",
};
const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const GLYPHS: Record<string, ComponentChildren> = {
  X: <path class="x" d="M5 5l10 10M15 5L5 15" />,
  O: <circle class="o" cx="10" cy="10" r="5.5" />,
  "?": <path class="query" d="M7 7.5a3 3 0 1 1 4.6 2.5c-1 .7-1.6 1.2-1.6 2.3M10 15.4v.1" />,
  "*": <path class="star" d="M10 2.5l2.3 4.9 5.2.7-3.8 3.7.9 5.2-4.6-2.5-4.6 2.5.9-5.2L2.5 8.1l5.2-.7z" />,
  B: (
    <g class="bomb">
      <circle cx="9" cy="11.5" r="5.5" />
      <path d="M12.5 7.5l2-2.5 2.5-1" />
    </g>
  ),
};

export function Glyph({ mark }: { mark: string }) {
  return (
    <svg class="glyph" viewBox="0 0 20 20" aria-hidden="true">
      {GLYPHS[mark]}
    </svg>
  );
}

export function Grid({ rows, label, flags, secrets, onPick, children }: Props) {
  const side = rows.length;
  const [focus, setFocus] = useState([side >> 1, side >> 1].join());
  const onKeyDown = (event: KeyboardEvent, [r, c]: Cell) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const board = (event.currentTarget as Element).parentElement;
    board?.querySelector<HTMLElement>(`[data-cell="${r + step[0]},${c + step[1]}"]`)?.focus();
  };
  return (
    <fieldset class="grid" aria-label={label} style={{ "--side": side }}>
      {cellsOf(rows).map(({ cell, mark }) => {
        const words = Object.entries(flags?.(cell) ?? {}).flatMap(([word, on]) => (on ? [word] : []));
        const common = { class: ["cell", NAMES[mark], ...words].join(" "), "data-cell": cell.join() };
        const drawn = (mark === "?" && secrets?.[cell[0]]?.[cell[1]]) || mark;
        const glyph = drawn in GLYPHS && <Glyph key={drawn} mark={drawn} />;
        return onPick ? (
          <button
            key={cell.join()}
            {...common}
            type="button"
            aria-label={`${cell.join(", ")}: ${NAMES[mark]}${words.includes("wrong") ? ", breaks a rule" : ""}`}
            tabIndex={focus === cell.join() ? 0 : -1}
            onFocus={() => setFocus(cell.join())}
            onKeyDown={(event) => onKeyDown(event, cell)}
            onClick={() => onPick(cell)}
          >
            {glyph}
          </button>
        ) : (
          <span key={cell.join()} {...common}>
            {glyph}
          </span>
        );
      })}
      <svg class="overlay" viewBox={`0 0 ${side} ${side}`} aria-hidden="true">
        {[3, 9].map(
          (old) =>
            old < side && (
              <rect key={old} x={(side - old) / 2} y={(side - old) / 2} width={old} height={old} />
            ),
        )}
        {children}
      </svg>
    </fieldset>
  );
}
