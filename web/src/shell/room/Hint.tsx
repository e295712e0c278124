import { useEffect, useState } from "preact/hooks";
import { keptSwitch, recall, remember } from "../storage";

export const hints = keptSwitch("hints", true);

/** Turns hints on again for every game, or off. */
export function setHints(on: boolean) {
  hints.set(on);
  if (on) remember("learnt", []);
}

/** One line that teaches a player's first game. It keeps its place to the end, so that nothing moves. */
export function Hint({ game, text }: { game: string; text: string | null }) {
  const learnt = () => recall<string[]>("learnt", []);
  const [isFirstGame] = useState(() => text !== null && !learnt().includes(game));
  useEffect(() => {
    if (isFirstGame && text === null) remember("learnt", [...learnt(), game]);
  }, [text === null]);
  if (!isFirstGame || !hints.isOn()) return null;
  return (
    <aside class="hint" aria-label="Hint">
      <p role="status">{text ?? "That is the whole game. The Rules tab has the finer points."}</p>
      <button type="button" class="quiet" aria-label="Turn hints off" onClick={() => hints.set(false)}>
        ✕
      </button>
    </aside>
  );
}
