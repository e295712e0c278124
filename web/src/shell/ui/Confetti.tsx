const PIECES = 40;

/** It falls once over the whole screen, and taps go through it. */
export function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, piece) => (
        <i key={piece} style={{ "--across": (piece * 37) % 100, "--late": (piece * 13) % 10 }} />
      ))}
    </div>
  );
}
