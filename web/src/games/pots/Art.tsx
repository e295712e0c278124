export const Art = () => (
  <svg viewBox="0 0 300 120" aria-hidden="true">
    {[2, 4, 5, 3, 8].map((height, pot) =>
      Array.from({ length: height }, (_, n) => (
        <ellipse
          key={`${pot}-${n}`}
          cx={46 + pot * 52}
          cy={94 - n * 9}
          rx="21"
          ry="8"
          fill={pot === 4 ? "#f2c14e" : pot % 2 ? "#fff6e5" : "#cf5445"}
          stroke="#0e382b"
          stroke-width="2"
        />
      )),
    )}
  </svg>
);
