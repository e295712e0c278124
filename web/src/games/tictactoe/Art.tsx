const ROWS = ["X..?..O..", "..XOX...X", ".?.OX.O.."];
const COLOURS: Record<string, string> = { X: "#ffa08f", O: "#8fc7ff", "?": "#f2c14e" };

export const Art = () => (
  <svg viewBox="0 0 300 120" aria-hidden="true" text-anchor="middle" font-size="21" font-weight="700">
    {ROWS.flatMap((row, r) =>
      [...row].map((mark, c) => (
        <g key={`${r}-${c}`} transform={`translate(${26 + c * 31} ${29 + r * 31})`}>
          <rect x="-14" y="-14" width="28" height="28" rx="4" fill={c > 2 && c < 6 ? "#fff3" : "#fff1"} />
          <text y="8" fill={COLOURS[mark] ?? "none"}>
            {mark}
          </text>
        </g>
      )),
    )}
  </svg>
);
