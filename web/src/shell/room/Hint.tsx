import { useEffect, useRef } from "preact/hooks";
import { keepOwn, own, ownSwitch } from "../own/own";

export const hints = ownSwitch("hints", true);

/** Turns hints on again for every game, or off. */
export function setHints(on: boolean) {
  hints.set(on);
  if (on) keepOwn("learnt", []);
}

/** One line that teaches a player's first game. `text` is null once they have seen the whole game. */
export function Hint({ game, text }: { game: string; text: string | null }) {
  const learnt = own<string[]>("learnt", []);
  const isNew = !learnt.includes(game);
  const hasTaught = useRef(false);
  if (text !== null) hasTaught.current = isNew;
  useEffect(() => {
    if (hasTaught.current && text === null && isNew) keepOwn("learnt", [...learnt, game]);
  }, [text === null]);
  if (!isNew || text === null || !hints.isOn()) return null;
  return (
    <aside class="hint" aria-label="Hint">
      <p role="status">{text}</p>
      <button type="button" class="quiet" aria-label="Turn hints off" onClick={() => hints.set(false)}>
        ✕
      </button>
    </aside>
  );
}
