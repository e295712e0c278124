const POTS = [
  { chips: 2, glaze: "#5fa8d3" },
  { chips: 4, glaze: "#b58be0" },
  { chips: 5, glaze: "#f08a5d" },
  { chips: 3, glaze: "#62c4a0" },
  { chips: 8, glaze: "#e86f8f" },
];

export const Art = () => (
  <svg viewBox="0 0 300 120" aria-hidden="true" stroke="#0e382b" stroke-width="2">
    {POTS.map(({ chips, glaze }, pot) => (
      <g key={glaze} transform={`translate(${42 + pot * 54} 78)`}>
        {Array.from({ length: chips }, (_, n) => (
          <ellipse key={n} cy={-n * 7} rx="16" ry="6" fill={pot === 2 ? "#f2c14e" : "#fff6e5"} />
        ))}
        <path d="M-19 0q19 9 38 0c0 5 6 7 6 15 0 10-10 15-25 15s-25-5-25-15c0-8 6-10 6-15z" fill={glaze} />
      </g>
    ))}
  </svg>
);
