/** Encoding, signing and sending. The browser does all three for itself. */
import {
  type Abi,
  type AbiFunction,
  type AbiParameter,
  type Address,
  decodeFunctionResult,
  encodeDeployData,
  encodeFunctionData,
  type Hex,
  keccak256,
  type LocalAccount,
} from "viem";
import { api, Offline, Refused, request, sleep } from "./api";
import { arcade } from "./arcade";

export type Args = Record<string, unknown>;

/** `args` are matched to the function's parameters by name. */
export interface Call {
  contract: string;
  name: string;
  args?: Args;
}

export interface Receipt {
  status: Hex;
  blockNumber: Hex;
  contractAddress: Address | null;
  logs: { address: Address; topics: Hex[] }[];
}

const REFUSED = keccak256(new TextEncoder().encode("Refused(uint256)")).slice(0, 10);
const GAS_CAP = 2 ** 24;
const PATIENCE_MS = 60_000;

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

const artifacts = new Map<string, { abi: Abi; bytecode: Hex }>();

async function artifact(contract: string) {
  const found = artifacts.get(contract) ?? (await api<{ abi: Abi; bytecode: Hex }>(`contracts/${contract}`));
  artifacts.set(contract, found);
  return found;
}

function inOrder(parameters: readonly AbiParameter[], args: Args): unknown[] {
  return parameters.map((parameter) => {
    const value = args[parameter.name as string];
    return parameter.type === "tuple" && "components" in parameter
      ? inOrder(parameter.components, value as Args)
      : value;
  });
}

async function encode({ contract, name, args = {} }: Call) {
  const { abi } = await artifact(contract);
  const entry = abi.find((each) => each.type === "function" && each.name === name) as AbiFunction;
  const data = encodeFunctionData({ abi: [entry], args: inOrder(entry.inputs, args) });
  return { entry, to: arcade.deployment.contracts[contract], data };
}

export async function read<T>(call: Call): Promise<T> {
  const { entry, to, data } = await encode(call);
  return decodeFunctionResult({
    abi: [entry],
    data: await rpc<Hex>("eth_call", { to, data }, "latest"),
  }) as T;
}

export async function send(signer: LocalAccount, call: Call): Promise<Receipt> {
  const { to, data } = await encode(call);
  return inTurn(() => transact(signer, to, data));
}

export async function deploy(signer: LocalAccount, contract: string, args: Args): Promise<Address> {
  const { abi, bytecode } = await artifact(contract);
  const inputs = abi.find((each) => each.type === "constructor")?.inputs ?? [];
  const data = encodeDeployData({ abi, bytecode, args: inOrder(inputs, args) });
  return (await inTurn(() => transact(signer, undefined, data))).contractAddress as Address;
}

let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

async function transact(signer: LocalAccount, to: Address | undefined, data: Hex): Promise<Receipt> {
  const estimate = async () => Number(await rpc<Hex>("eth_estimateGas", { from: signer.address, to, data }));
  // The margin covers a move that grows dearer before it lands.
  const limit = Math.min(Math.floor((await estimate()) * 1.25) + 100_000, GAS_CAP);
  const deadline = performance.now() + PATIENCE_MS;
  let receipt: Receipt | null = null;
  while (!receipt) {
    const raw = await signer.signTransaction({
      chainId: arcade.deployment.chain_id,
      nonce: Number(await rpc<Hex>("eth_getTransactionCount", signer.address, "latest")),
      // Two tabs that send the same call must not make the same transaction.
      gas: BigInt(limit - Math.floor(Math.random() * 4096)),
      maxFeePerGas: 0n,
      maxPriorityFeePerGas: 0n,
      to,
      data,
    });
    receipt = await land(raw, deadline);
  }
  if (receipt.status === "0x1") return receipt;
  await estimate(); // Somebody moved first. Asking again gives the reason.
  throw new Refused("Somebody moved first, and your move no longer fitted. Try again.");
}

/** Sends the same bytes until they are mined. Null means that another tab took their nonce. */
async function land(raw: Hex, deadline: number): Promise<Receipt | null> {
  while (performance.now() < deadline) {
    try {
      const taken = await rpc("eth_sendRawTransaction", raw).then(
        () => false,
        (error) => /nonce too low/.test(error.message) || Promise.reject(error),
      );
      const receipt = await rpc<Receipt | null>("eth_getTransactionReceipt", keccak256(raw));
      if (receipt || taken) return receipt;
    } catch (error) {
      if (!(error instanceof Offline)) throw error;
    }
    await sleep(0.5);
  }
  throw new Refused("The chain did not confirm your move. Look at the game before you make it again.");
}
