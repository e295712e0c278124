/** Releases 0.1 and 0.2 kept a player's state by browser. This gives it to the player who is here. */
import { forgetStored, recall, storedNames } from "../storage";
import type { Entries } from "./own";

const OF_THE_BROWSER = /^(muted|hints|learnt|arcade-reveals|named-by-the-host|draft\/.+)$/;
const OF_A_PLAYER = /^((?:staked|gifts-sent|seen-own)\/.+)\/(0x\w{40})$/;
/** Older than any change that is made from now on. */
const LONG_AGO = 1;

export function takeOverWhatTheBrowserKept(player: string): Entries {
  const entries: Entries = {};
  for (const stored of storedNames()) {
    const [, name, owner = player] = stored.match(OF_THE_BROWSER) ?? stored.match(OF_A_PLAYER) ?? [];
    if (name && owner === player) {
      entries[name] = [LONG_AGO, recall(stored, null)];
      forgetStored(stored);
    }
  }
  return entries;
}
