/** Moves from before a reload, or that were left in doubt: finding out what became of them, and telling the player. */
import type { LocalAccount } from "viem";
import { sleep } from "../api";
import type { Receipt } from "../rpc";
import { SentByWallet, type StoredHash } from "./by-wallet";
import {
  forget,
  inTurn,
  isUnderWay,
  type Kept,
  keptMoves,
  lookAt,
  type SentMove,
  type Stored,
  settle,
  type Wish,
} from "./outbox";
import { SentTransaction, type StoredTransaction } from "./transaction";

/** An older move is only looked for, since its player may no longer want it. */
const OFFERED_AGAIN_FOR_MS = 5 * 60_000;
const SECONDS_BETWEEN_LOOKS = 3;

const resumed = new Map<string, Promise<Receipt | null>>();
const watched = new Set<string>();

async function revive(stored: Stored, key: LocalAccount): Promise<SentMove> {
  if (stored.kind === "wallet") return new SentByWallet(stored as StoredHash);
  if (stored.kind === "transaction") return new SentTransaction(key, stored as StoredTransaction);
  const { SentToSponsor, keyAsMoveSigner } = await import("../sponsor/moves");
  return new SentToSponsor(stored as never, stored.signer === key.address ? keyAsMoveSigner(key) : undefined);
}

const keptFor = (wish: Wish) => keptMoves().find((kept) => kept.wish.digest === wish.digest);

/** The receipt of an earlier move for that wish. Null if there is none, or if it will never be played. */
export function resume(wish: Wish, key: LocalAccount): Promise<Receipt | null> {
  const already = resumed.get(wish.digest);
  if (already) return already;
  if (!keptFor(wish) || isUnderWay(wish)) return Promise.resolve(null);
  const receipt = inTurn(async () => {
    const kept = keptFor(wish);
    if (!kept) return null;
    const move = await revive(kept, key);
    return (await settle(wish, move, true)) === "played" ? move.receipt : null;
  }).finally(() => resumed.delete(wish.digest));
  resumed.set(wish.digest, receipt);
  return receipt;
}

/** Follows a move that a reload has cut short, if it is recent. */
export async function pickUp(kept: Kept, key: LocalAccount, tell: (text: string) => void) {
  if (Date.now() > kept.at + OFFERED_AGAIN_FOR_MS) return watch(kept, key, tell);
  const receipt = await resume(kept.wish, key);
  tell(`Your earlier move, ${kept.wish.words}, ${receipt ? "was played" : "was not played"}.`);
}

/** Looks for a move until the chain has settled it, or the player has asked for it again. */
export async function watch({ wish, ...stored }: Kept, key: LocalAccount, tell: (text: string) => void) {
  if (watched.has(wish.digest)) return;
  watched.add(wish.digest);
  const [move, isUnsettled] = [await revive(stored, key), () => keptFor(wish) && !isUnderWay(wish)];
  while (isUnsettled()) {
    const seen = await lookAt(move);
    if (seen !== "nothing" && isUnsettled()) {
      const ends = { played: "was played", untraceable: "may have been played" };
      forget(wish);
      tell(`Your earlier move, ${wish.words}, ${ends[seen as keyof typeof ends] ?? "was not played"}.`);
    } else await sleep(SECONDS_BETWEEN_LOOKS);
  }
  watched.delete(wish.digest);
}
