/** JSON-RPC through the arcade, with a contract's refusal turned into its sentence. */
import { type Address, type Hex, keccak256 } from "viem";
import { Refused, request } from "./api";
import { arcade } from "./arcade";

export interface Receipt {
  status: Hex;
  blockNumber: Hex;
  contractAddress: Address | null;
  logs: { address: Address; topics: Hex[] }[];
}

const REFUSED = keccak256(new TextEncoder().encode("Refused(uint256)")).slice(0, 10);

export async function rpc<T>(method: string, ...params: unknown[]): Promise<T> {
  type Reply = { result: T; error?: { message: string; data?: string } };
  const { result, error } = await request<Reply>("/rpc", { jsonrpc: "2.0", id: 1, method, params });
  if (!error) return result;
  if (!error.data?.startsWith?.(REFUSED)) {
    throw new Refused(/revert/.test(error.message) ? "The chain refused that." : error.message);
  }
  const code = Number(`0x${error.data.slice(10)}`);
  throw new Refused(arcade.refusals[code] ?? "The chain refused that.", code);
}

/** The latest block that this page knows of, by a receipt or from the stream. No read may be older. */
export let knownBlock = 0;

export function learnOfBlock(block: number) {
  knownBlock = Math.max(knownBlock, block);
}
