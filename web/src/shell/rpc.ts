/** JSON-RPC through the arcade, with the code of a contract's refusal read out. */
import { type Address, type Hex, keccak256 } from "viem";
import { Refused, request, sleep } from "./api";
import { arcade } from "./arcade";

export interface Receipt {
  status: Hex;
  blockNumber: Hex;
  contractAddress: Address | null;
  logs: { address: Address; topics: Hex[]; data: Hex }[];
}

const REFUSED = keccak256(new TextEncoder().encode("Refused(uint256)")).slice(0, 10);

export async function rpc<T>(method: string, ...params: unknown[]): Promise<T> {
  type Reply = { result: T; error?: { message: string; data?: string } };
  const { result, error } = await request<Reply>("/rpc", { jsonrpc: "2.0", id: 1, method, params });
  if (!error) return result;
  if (!error.data?.startsWith?.(REFUSED)) {
    throw new Refused(/revert/.test(error.message) ? "The chain refused that." : error.message);
  }
  throw new Refused("The chain refused that.", Number(`0x${error.data.slice(10)}`));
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
