/** Sending a key's moves with its own gas. A transaction is offered again if it is dropped, and dearer if it sticks. */
import { type Address, type Hex, keccak256, type LocalAccount, parseTransaction, toHex } from "viem";
import { isProblem, Offline, Refused, sleep } from "../api";
import { arcade } from "../arcade";
import { despiteLag, NodeError, type Receipt, rpc, rpcOnce } from "../rpc";
import { deliver, isInDoubt, keptMoves, type SentMove, type Stored, type Wish } from "./outbox";
import type { Answer, Sighting } from "./steps";

interface Fees {
  maxFeePerGas: bigint;
  maxPriorityFeePerGas: bigint;
}

export interface Payload {
  to?: Address;
  data?: Hex;
  value?: bigint;
}

export interface StoredTransaction extends Stored {
  kind: "transaction";
  /** They share a nonce, so only one can land. The dearest is last. */
  offers: Hex[];
  /** A block that came before the first was signed. */
  since: number;
}

const GAS_CAP = 2 ** 24;
const STUCK_AFTER_MS = 30_000;
const MS_BETWEEN_OFFERS = 2000;
const REORG_MARGIN = 2;
/** Blocks, on a node that is no archive. */
const STATE_IS_KEPT_FOR = 100;
const SEARCHES_OF_AN_OLD_CHAIN = 3;

const isFinal = () => arcade.policy.blocks_are_final;
const number = async (method: string, ...params: unknown[]) => Number(await rpc<Hex>(method, ...params));
const nonceAt = (from: Address, block: string) => number("eth_getTransactionCount", from, block);

/** By sender and nonce, this page's transactions that a reorg could undo. */
const landed = new Map<Address, Map<number, Hex>>();

export async function transact(signer: LocalAccount, payload: Payload, wish: Wish): Promise<Receipt> {
  return deliver(wish, async () => {
    const needed = await despiteLag(4, () => estimate(signer.address, payload));
    // The margin covers a move that grows dearer before it lands. Two tabs must not make the same transaction.
    const limit = Math.min(Math.floor(needed * 1.25) + 100_000, GAS_CAP) - Math.floor(Math.random() * 4096);
    const gas = BigInt(payload.data ? limit : needed);
    const [quoted, since] = await quote();
    // A node that lags may lack this page's last transaction, and a reorg may have undone it.
    const afterOurLast = Math.max(-1, ...(landed.get(signer.address)?.keys() ?? [])) + 1;
    const nonce = Math.max(await nonceAt(signer.address, "latest"), afterOurLast);
    const fees = offersInDoubt(signer.address, nonce).reduce((least, raw) => outbid(raw, least), quoted);
    await despiteLag(4, () => requireCoin(signer.address, gas * fees.maxFeePerGas + (payload.value ?? 0n)));
    const raw = await signer.signTransaction({
      chainId: arcade.deployment.chain_id,
      nonce,
      gas,
      ...fees,
      ...payload,
    });
    return new SentTransaction(signer, { kind: "transaction", signer: signer.address, offers: [raw], since });
  });
}

export const quoteFees = async () => (await quote())[0];

/** The fees to offer now, and the latest block. */
async function quote(): Promise<[Fees, number]> {
  if (arcade.policy.gas_is_free) return [{ maxFeePerGas: 0n, maxPriorityFeePerGas: 0n }, 0];
  const tip = BigInt(await rpc<Hex>("eth_maxPriorityFeePerGas"));
  const head = await rpc<{ baseFeePerGas: Hex; number: Hex }>("eth_getBlockByNumber", "latest", false);
  return [
    { maxFeePerGas: 2n * BigInt(head.baseFeePerGas) + tip, maxPriorityFeePerGas: tip },
    Number(head.number),
  ];
}

/** A public node's `pending` block has the next block's time. */
export function estimate(from: Address, { to, data }: Payload): Promise<number> {
  return number("eth_estimateGas", { from, to, data }, arcade.policy.node_may_lag ? "pending" : "latest");
}

function offersInDoubt(signer: Address, nonce: number): Hex[] {
  if (arcade.policy.gas_is_free) return [];
  const kept = keptMoves().filter((move) => move.kind === "transaction" && move.signer === signer);
  const offers = kept.flatMap((move) => (move as Stored as StoredTransaction).offers);
  return offers.filter((raw) => (parseTransaction(raw).nonce ?? 0) === nonce);
}

/** The fees of a replacement, which a node takes only if it pays an eighth more. */
function outbid(raw: Hex, least: Fees): Fees {
  const raised = (name: keyof Fees) => {
    const fee = ((parseTransaction(raw)[name] ?? 0n) * 9n) / 8n + 1n;
    return fee > least[name] ? fee : least[name];
  };
  return { maxFeePerGas: raised("maxFeePerGas"), maxPriorityFeePerGas: raised("maxPriorityFeePerGas") };
}

async function requireCoin(holder: Address, wei: bigint) {
  if (wei === 0n || BigInt(await rpc<Hex>("eth_getBalance", holder, "latest")) >= wei) return;
  throw new Refused(
    arcade.sponsor
      ? "Your address has too little of this chain's coin to pay for that itself."
      : "Your session has too little gas money at the present price. Wait, or end it and start another.",
  );
}

export class SentTransaction implements SentMove {
  readonly patience = isFinal() ? 60 : 300;
  readonly isForgottenIfTurnedAway = isFinal();
  receipt: Receipt | null = null;
  private readonly nonce: number;
  private pricedAt = performance.now();
  private nextOffer = 0;
  private nextLookAtTheNonce = 0;
  private failedSearches = 0;
  private answer: Answer = "unclear";
  private trouble = "The chain is slow.";

  constructor(
    private readonly signer: LocalAccount,
    private readonly state: StoredTransaction,
  ) {
    this.nonce = parseTransaction(state.offers[0]).nonce ?? 0;
  }

  stored = () => this.state;

  async offer(save: () => void): Promise<Answer> {
    if (isFinal()) return this.handOver();
    if (performance.now() < this.nextOffer) return this.answer;
    const isTheFirst = this.nextOffer === 0;
    this.nextOffer = performance.now() + MS_BETWEEN_OFFERS;
    if (performance.now() > this.pricedAt + STUCK_AFTER_MS) await this.raiseTheFees().then(save, () => {});
    if ((await this.handOver()) === "taken" && isTheFirst) {
      this.nextLookAtTheNonce = this.nextOffer;
      await sleep(0.5); // It cannot be in a block yet.
    }
    return this.answer;
  }

  async look(): Promise<Sighting> {
    const seen = await this.lookForAReceipt();
    if (seen) return seen;
    if (isFinal()) {
      // A nonce below the move's means that a backup was restored, and that is the end of the move too.
      if ((await nonceAt(this.signer.address, "latest")) === this.nonce) return "nothing";
      return (await this.lookForAReceipt()) ?? "nonce taken";
    }
    if (performance.now() < this.nextLookAtTheNonce) return "nothing";
    this.nextLookAtTheNonce = performance.now() + MS_BETWEEN_OFFERS;
    return this.lookAtTheNonce();
  }

  async whyNever(): Promise<Error> {
    if (!this.receipt) return new Refused(this.trouble);
    const { to, data } = parseTransaction(this.state.offers[0]);
    // Somebody moved first. Asking again gives the reason.
    const reason = await estimate(this.signer.address, { to: to ?? undefined, data }).catch((error) => error);
    if (reason instanceof Refused) return reason;
    return new Refused("Somebody moved first, and your move no longer fitted. Try again.");
  }

  whyInDoubt() {
    landed.delete(this.signer.address); // In case an earlier one can no longer be put back.
    return `${this.trouble} It is not known yet whether your move was played.`;
  }

  private async handOver(): Promise<Answer> {
    try {
      await rpcOnce("eth_sendRawTransaction", this.state.offers.at(-1));
      this.answer = "taken";
    } catch (error) {
      this.answer = answerIn(error);
      this.trouble = (error as Error).message;
      if (error instanceof Offline) isInDoubt.value = true;
    }
    return this.answer;
  }

  private async raiseTheFees() {
    this.pricedAt = performance.now();
    const last = this.state.offers.at(-1) as Hex;
    const { to, data, value, gas } = parseTransaction(last);
    const fees = outbid(last, await quoteFees());
    const chainId = arcade.deployment.chain_id;
    this.state.offers.push(
      await this.signer.signTransaction({ chainId, nonce: this.nonce, to, data, value, gas, ...fees }),
    );
  }

  private async lookForAReceipt(): Promise<Sighting | undefined> {
    for (const raw of this.state.offers) {
      this.receipt = await rpc<Receipt | null>("eth_getTransactionReceipt", keccak256(raw));
      if (!this.receipt) continue;
      const from = this.signer.address;
      if (!isFinal()) landed.set(from, (landed.get(from) ?? new Map()).set(this.nonce, raw));
      return this.receipt.status === "0x1" ? "played" : "reverted";
    }
  }

  private async lookAtTheNonce(): Promise<Sighting> {
    const [from, head] = [this.signer.address, await number("eth_blockNumber")];
    const next = await nonceAt(from, toHex(head));
    if (next <= this.nonce) {
      // A reorg may have undone the transactions before this one, so they are offered again.
      for (const [nonce, raw] of landed.get(from) ?? [])
        if (next <= nonce && nonce < this.nonce) await rpc("eth_sendRawTransaction", raw).catch(() => {});
      return "nothing";
    }
    try {
      return await this.findWhatUsedTheNonce(head);
    } catch (error) {
      if (!(error instanceof NodeError)) throw error;
      if (head > this.state.since + STATE_IS_KEPT_FOR) this.failedSearches += 1;
      return this.failedSearches >= SEARCHES_OF_AN_OLD_CHAIN ? "untraceable" : "nothing";
    }
  }

  /** A missing receipt proves nothing, as the node may lag. Another transaction with the nonce does. */
  private async findWhatUsedTheNonce(head: number): Promise<Sighting> {
    const from = this.signer.address;
    const isUsedBy = async (block: number) => (await nonceAt(from, toHex(block))) > this.nonce;
    let [before, after] = [Math.max(0, Math.min(this.state.since, head) - REORG_MARGIN), head];
    if (await isUsedBy(before)) return "nonce taken"; // Before this move was signed.
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (await isUsedBy(middle)) after = middle;
      else before = middle;
    }
    type Block = { transactions: { hash: Hex; from: Address; nonce: Hex }[] };
    const block = await rpc<Block | null>("eth_getBlockByNumber", toHex(after), true);
    const user = block?.transactions.find(
      (each) => each.from.toLowerCase() === from.toLowerCase() && Number(each.nonce) === this.nonce,
    );
    return user && !this.state.offers.some((raw) => keccak256(raw) === user.hash) ? "nonce taken" : "nothing";
  }
}

function answerIn(error: unknown): Answer {
  if (isProblem(error, "not_invited")) return "turned away";
  if (error instanceof NodeError && error.mark === "turned_away") return "turned away";
  if (error instanceof NodeError && error.mark === "halted") return "down";
  if (error instanceof Offline && error.problem?.code === "quota_spent") return "down";
  return "unclear";
}
