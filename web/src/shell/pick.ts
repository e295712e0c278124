import { useState } from "preact/hooks";

/** What a player has picked. `release` keeps a later pick, as a move takes a while to land. */
export function usePick<T>() {
  const [picked, pick] = useState<T | null>(null);
  const release = (used: T | null) => pick((latest) => (latest === used ? null : latest));
  return [picked, pick, release] as const;
}
