/** JSON-RPC through the arcade, with the code of a contract's refusal read out. */
import { type Address, type Hex, keccak256 } from "viem";
import { Refused, request, requestOnce, sleep } from "./api";
import { arcade } from "./arcade";

export interface Receipt {
  status: Hex;
  blockNumber: Hex;
  contractAddress: Address | null;
  logs: { address: Address; topics: Hex[]; data: Hex }[];
}

const REFUSED = keccak256(new TextEncoder().encode("Refused(uint256)")).slice(0, 10);

/** A node's error. An arcade marks a transaction that it `turned_away`, and a chain that has `halted`. */
export class NodeError extends Refused {
  constructor(
    message: string,
    readonly mark?: unknown,
  ) {
    super(/revert/.test(message) ? "The chain refused that." : message);
  }
}

interface Reply<T> {
  result: T;
  error?: { message: string; data?: unknown };
}

export const rpc = <T>(method: string, ...params: unknown[]) => call<T>(request, method, params);

/** With no second try, so that an answer is known to be about this one request. */
export const rpcOnce = <T>(method: string, ...params: unknown[]) => call<T>(requestOnce, method, params);

async function call<T>(post: typeof request, method: string, params: unknown[]): Promise<T> {
  const { result, error } = await post<Reply<T>>("/rpc", { jsonrpc: "2.0", id: 1, method, params });
  if (!error) return result;
  if (typeof error.data === "string" && error.data.startsWith(REFUSED))
    throw new Refused("The chain refused that.", Number(`0x${error.data.slice(10)}`));
  throw new NodeError(error.message, error.data);
}

/** A node that lags may lack the block, or our last move. So where one can, a failure is tried again. */
export async function despiteLag<T>(retries: number, ask: () => Promise<T>): Promise<T> {
  for (let left = arcade.policy.node_may_lag ? retries : 0; left > 0; left--) {
    try {
      return await ask();
    } catch {
      await sleep(0.5);
    }
  }
  return ask();
}

/** The latest block that this page knows of, by a receipt or from the stream. No read may be older. */
export let knownBlock = 0;

export function learnOfBlock(block: number) {
  knownBlock = Math.max(knownBlock, block);
}
