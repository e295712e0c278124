/** Getting one key's transactions into the chain: each of them once. */
import { signal } from "@preact/signals";
import { type Address, type Hex, keccak256, type LocalAccount, toHex } from "viem";
import { Offline, Refused, sleep } from "./api";
import { arcade } from "./arcade";
import { despiteLag, learnOfBlock, type Receipt, rpc } from "./rpc";

interface Fees {
  maxFeePerGas: bigint;
  maxPriorityFeePerGas: bigint;
}

interface Payload {
  to?: Address;
  data?: Hex;
  value?: bigint;
}

const GAS_CAP = 2 ** 24;
const STUCK_AFTER_MS = 30_000;
const WAIT_AND_SEE = /nonce too low|already|known|underpriced|base ?fee|fee cap/i;

/** Where blocks are final, no transaction sticks or is dropped. */
const mayBeLost = () => !arcade.policy.blocks_are_final;
const number = async (method: string, ...params: unknown[]) => Number(await rpc<Hex>(method, ...params));

/** How many transactions this page has handed over. While it stands still, nothing has been sent. */
export let offered = 0;
/** A transaction has been handed over, and the arcade has not said what became of it. */
export const isInDoubt = signal(false);

const landed = new Map<string, Hex>();
let queue: Promise<unknown> = Promise.resolve();

export function noteAnOffer() {
  offered += 1;
}

/** Each move needs the nonce that the one before it leaves. */
export function inTurn(send: () => Promise<Receipt>): Promise<Receipt> {
  const result = queue.then(send).finally(() => (isInDoubt.value = false));
  queue = result.catch(() => {});
  return result;
}

export const transact = (signer: LocalAccount, payload: Payload) => inTurn(() => sendOnce(signer, payload));

export async function quoteFees(): Promise<Fees> {
  if (arcade.policy.gas_is_free) return { maxFeePerGas: 0n, maxPriorityFeePerGas: 0n };
  const tip = BigInt(await rpc<Hex>("eth_maxPriorityFeePerGas"));
  const { baseFeePerGas } = await rpc<{ baseFeePerGas: Hex }>("eth_getBlockByNumber", "latest", false);
  return { maxFeePerGas: 2n * BigInt(baseFeePerGas) + tip, maxPriorityFeePerGas: tip };
}

/** A public node's `pending` block has the next block's time. */
export function estimate(from: Address, { to, data }: Payload): Promise<number> {
  return number("eth_estimateGas", { from, to, data }, arcade.policy.node_may_lag ? "pending" : "latest");
}

export async function sendOnce(signer: LocalAccount, payload: Payload): Promise<Receipt> {
  const needed = await despiteLag(4, () => estimate(signer.address, payload));
  // The margin covers a move that grows dearer before it lands.
  const limit = Math.min(Math.floor(needed * 1.25) + 100_000, GAS_CAP);
  const deadline = performance.now() + (mayBeLost() ? 300_000 : 60_000);
  let receipt: Receipt | null = null;
  while (!receipt) {
    const nonce = await number("eth_getTransactionCount", signer.address, "latest");
    // Two tabs that send the same call must not make the same transaction.
    const gas = BigInt(payload.data ? limit - Math.floor(Math.random() * 4096) : needed);
    const sign = (fees: Fees) =>
      signer.signTransaction({ chainId: arcade.deployment.chain_id, nonce, gas, ...fees, ...payload });
    receipt = await land(signer.address, nonce, sign, deadline);
  }
  learnOfBlock(Number(receipt.blockNumber));
  if (receipt.status === "0x1") return receipt;
  await estimate(signer.address, payload); // Somebody moved first. Asking again gives the reason.
  throw new Refused("Somebody moved first, and your move no longer fitted. Try again.");
}

/** Offers one nonce until it is mined, again if it is dropped and dearer if it sticks. Null if another took it. */
async function land(from: Address, nonce: number, sign: (fees: Fees) => Promise<Hex>, deadline: number) {
  const since = mayBeLost() ? await number("eth_blockNumber") : 0;
  let [fees, pricedAt] = [await quoteFees(), performance.now()];
  const offers = [await sign(fees)];
  noteAnOffer();
  while (performance.now() < deadline) {
    try {
      const [spent, hashes] = [await offer(offers[0]), offers.map((raw) => keccak256(raw))];
      for (const hash of hashes) {
        const receipt = await rpc<Receipt | null>("eth_getTransactionReceipt", hash);
        if (!receipt) continue;
        landed.set(`${from} ${nonce}`, offers[hashes.indexOf(hash)]);
        return receipt;
      }
      if (mayBeLost() && !spent) await fillTheGap(from, nonce);
      if (spent && (!mayBeLost() || (await lostTheNonce(from, nonce, hashes, since)))) return null;
      if (mayBeLost() && performance.now() > pricedAt + STUCK_AFTER_MS) {
        const quote = await quoteFees();
        const raised = (name: keyof Fees) =>
          [(fees[name] * 9n) / 8n + 1n, quote[name]].reduce((a, b) => (a > b ? a : b));
        fees = { maxFeePerGas: raised("maxFeePerGas"), maxPriorityFeePerGas: raised("maxPriorityFeePerGas") };
        offers.unshift(await sign(fees));
        pricedAt = performance.now();
      }
    } catch (error) {
      if (!(error instanceof Offline)) throw error;
      isInDoubt.value = true;
    }
    await sleep(0.5);
  }
  throw new Refused("The chain did not confirm your move. Look at the game before you make it again.");
}

/** A reorg may undo the transactions before this one, so they are offered again. */
async function fillTheGap(from: Address, nonce: number) {
  for (let missing = await number("eth_getTransactionCount", from, "latest"); missing < nonce; missing++) {
    const raw = landed.get(`${from} ${missing}`);
    if (raw) await offer(raw);
  }
}

/** Whether the node says that the nonce is spent. */
async function offer(raw: Hex): Promise<boolean> {
  try {
    await rpc("eth_sendRawTransaction", raw);
    return false;
  } catch (error) {
    const { message } = error as Error;
    if (/insufficient funds/i.test(message)) throw new Refused(tooLittleGasMoney());
    if (!WAIT_AND_SEE.test(message)) throw error;
    return /nonce too low/i.test(message);
  }
}

function tooLittleGasMoney() {
  if (arcade.sponsor) return "Your address has too little of this chain's coin to pay for that itself.";
  return "Your session has too little gas money at the present price. Wait, or end it and start another.";
}

/** A missing receipt proves nothing, as the node may lag. Only the blocks themselves do. */
async function lostTheNonce(from: Address, nonce: number, hashes: Hex[], since: number) {
  const head = await number("eth_blockNumber");
  if ((await number("eth_getTransactionCount", from, toHex(head)).catch(() => 0)) <= nonce) return false;
  for (let at = since; at <= head; at++) {
    const block = await rpc<{ transactions: Hex[] } | null>("eth_getBlockByNumber", toHex(at), false);
    if (!block || block.transactions.some((hash) => hashes.includes(hash))) return false;
  }
  return true;
}
