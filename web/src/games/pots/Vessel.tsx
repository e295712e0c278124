/** A clay pot with its chips stacked in it. A chip that is added falls in from above. */

const BODY = "M17 78h66c1 6 13 10 13 24 0 17-18 26-46 26S4 119 4 102c0-14 12-18 13-24z";
const GLAZES = ["#5fa8d3", "#b58be0", "#f08a5d", "#62c4a0", "#e86f8f"];
const MOST_CHIPS = 12;

interface Props {
  pot: number;
  /** From 0 to 1. */
  fullness: number;
  /** After the move that is being considered. */
  fullnessAhead?: number;
}

const chipsFor = (fullness: number) => Math.min(MOST_CHIPS, Math.ceil(fullness * MOST_CHIPS));

export function Vessel({ pot, fullness, fullnessAhead = fullness }: Props) {
  const [now, ahead] = [chipsFor(fullness), chipsFor(fullnessAhead)];
  return (
    <svg class="vessel" viewBox="0 0 100 130" aria-hidden="true">
      <ellipse class="mouth" cx="50" cy="76" rx="37" ry="9" />
      {Array.from({ length: Math.max(now, ahead) }, (_, height) => (
        <g
          key={height}
          class="chip"
          data-ghost={height >= Math.min(now, ahead)}
          style={{ "--height": height }}
        >
          <g transform={`translate(${50 + ((height * 7 + pot) % 5) - 2} ${74 - height * 5.6})`}>
            <path d="M-25 0v4a25 7 0 0 0 50 0v-4z" />
            <path class="notches" d="M-25 2a25 7 0 0 0 50 0" />
            <ellipse rx="25" ry="7" />
          </g>
        </g>
      ))}
      <path class="clay" d={BODY} fill={GLAZES[pot - 1]} />
      <path class="shine" d="M15 100c0-6 4-10 9-12" />
      <path class="rim" d="M13 76a37 9 0 0 0 74 0" />
    </svg>
  );
}
