const STACKS = [
  { x: 105, chips: 3, fill: "#fff6e5" },
  { x: 195, chips: 4, fill: "#cf5445" },
  { x: 150, chips: 7, fill: "#f2c14e" },
];

export const PlainArt = () => (
  <svg viewBox="0 0 300 120" aria-hidden="true" stroke="#0e382b" stroke-width="2">
    {STACKS.flatMap(({ x, chips, fill }) =>
      Array.from({ length: chips }, (_, n) => (
        <ellipse key={`${x}-${n}`} cx={x} cy={90 - n * 9} rx="26" ry="10" fill={fill} />
      )),
    )}
  </svg>
);
