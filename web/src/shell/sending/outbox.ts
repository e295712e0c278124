/** The moves whose end the player has not yet been told. They outlive the page that sent them. */
import { signal } from "@preact/signals";
import { type Address, keccak256, toHex } from "viem";
import { Offline, Refused, sleep } from "../api";
import { learnOfBlock, type Receipt } from "../rpc";
import { recall, remember } from "../storage";
import { type Answer, nextStep, type Sighting, type Step } from "./steps";

/** What a player asked for. Asking again for the same makes the same digest. */
export interface Wish {
  words: string;
  digest: string;
}

export interface Stored {
  kind: "transaction" | "signed move" | "wallet";
  signer: Address;
}

/** A signed move on its way: a transaction of the player's own, or one that a sponsor carries. */
export interface SentMove {
  /** Seconds for which it is followed. */
  patience: number;
  /** True where the arcade is the chain, so that its word is the chain's. */
  isForgottenIfTurnedAway: boolean;
  receipt: Receipt | null;
  /** Hands over the same signed bytes. `save` is to be called before it hands over dearer ones. */
  offer(save: () => void): Promise<Answer>;
  look(): Promise<Sighting>;
  /** Sets about using up its nonce on nothing. */
  withdraw?(): Promise<void>;
  whyNever(): Promise<Error>;
  whyInDoubt(): string;
  /** Called when it is no longer followed. */
  leave?(): void;
  stored(): Stored;
}

export type Kept = Stored & { wish: Wish; at: number };

/** A signed move has left, and the chain has not yet said whether it was played. */
export class InDoubt extends Error {}

const POLL_SECONDS = 0.5;
const MOST_SIGNINGS = 50;
const LOST_TRACK =
  "The chain no longer says whether your move was played. Look at the game before you make it again.";

/** How many moves this page has handed over. While it stands still, nothing has been sent. */
export let offered = 0;
/** A move has been handed over, and the arcade has not said what became of it. */
export const isInDoubt = signal(false);
/** It changes whenever a move is left in doubt. */
export const leftInDoubt = signal(0);

const underWay = new Set<string>();
let queue: Promise<unknown> = Promise.resolve();

export const wishFor = (words: string, ...details: unknown[]): Wish => ({
  words,
  digest: keccak256(
    toHex(JSON.stringify(details, (_, each) => (typeof each === "bigint" ? String(each) : each))),
  ),
});

export const keptMoves = () => recall<Kept[]>("moves", []);
export const isUnderWay = (wish: Wish) => underWay.has(wish.digest);

export function forget(wish: Wish) {
  remember(
    "moves",
    keptMoves().filter((kept) => kept.wish.digest !== wish.digest),
  );
}

function keep(wish: Wish, move: SentMove) {
  forget(wish);
  remember("moves", [...keptMoves(), { ...move.stored(), wish, at: Date.now() }]);
}

/** Each move needs the nonce that the one before it leaves. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/** Signs a move and follows it. It signs again only when another move has taken the nonce. */
export async function deliver(wish: Wish, sign: () => Promise<SentMove>): Promise<Receipt> {
  for (let signings = 0; signings < MOST_SIGNINGS; signings++) {
    const move = await sign();
    keep(wish, move);
    offered += 1;
    const step = await settle(wish, move, false);
    if (step === "never") throw await move.whyNever();
    if (step === "played") return move.receipt as Receipt;
  }
  throw new Refused("Your move was not played, since other moves of yours kept taking its place.");
}

/** Follows a move to its end. Throws `InDoubt` if that is not known yet. */
export async function settle(wish: Wish, move: SentMove, wasOffered: boolean): Promise<Step> {
  underWay.add(wish.digest);
  let step: Step;
  try {
    step = await follow(wish, move, wasOffered);
  } finally {
    underWay.delete(wish.digest);
    isInDoubt.value = false;
    move.leave?.();
  }
  if (step === "in doubt") {
    leftInDoubt.value += 1;
    throw new InDoubt(`${move.whyInDoubt()} You will be told, and asking for it again is safe.`);
  }
  forget(wish);
  if (step === "lost track") throw new InDoubt(LOST_TRACK);
  if (move.receipt) learnOfBlock(Number(move.receipt.blockNumber));
  return step;
}

async function follow(wish: Wish, move: SentMove, wasOffered: boolean): Promise<Step> {
  const deadline = performance.now() + move.patience * 1000;
  let mayBeHeld = wasOffered || !move.isForgottenIfTurnedAway;
  for (;;) {
    const answer = await move.offer(() => keep(wish, move));
    const step = nextStep(await lookAt(move), answer, mayBeHeld, performance.now() > deadline);
    if (step === "withdraw") await move.withdraw?.();
    else if (step === "ask again") await sleep(POLL_SECONDS);
    else return step;
    mayBeHeld = true;
  }
}

/** A look that fails has seen nothing. */
export async function lookAt(move: SentMove): Promise<Sighting> {
  try {
    return await move.look();
  } catch (error) {
    if (!(error instanceof Offline || error instanceof Refused)) throw error;
    if (error instanceof Offline && underWay.size) isInDoubt.value = true;
    return "nothing";
  }
}
