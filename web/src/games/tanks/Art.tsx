import { Hull } from "./Hull";

export const Art = () => (
  <svg viewBox="0 0 300 120" aria-hidden="true">
    <path
      d="M150 66L232 44"
      stroke="#f2c14e"
      stroke-width="3"
      stroke-dasharray="2 7"
      stroke-linecap="round"
    />
    <g transform="translate(50 44) scale(1.1)">
      <Hull colour="#8fc7ff" />
    </g>
    <g transform="translate(116 84) scale(1.1)">
      <Hull colour="#f2c14e" />
    </g>
    <g transform="translate(256 50) scale(-1.1 1.1)">
      <Hull colour="#ff8a76" />
    </g>
  </svg>
);
