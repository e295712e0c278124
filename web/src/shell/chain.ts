/** Calls to the contracts, which the browser encodes for itself. */
import {
  type Abi,
  type Address,
  concat,
  decodeFunctionResult,
  encodeDeployData,
  encodeFunctionData,
  type Hex,
  type LocalAccount,
  toFunctionSelector,
  toHex,
} from "viem";
import { type Args, functionFor, inOrder } from "./abi";
import { api, Refused } from "./api";
import { arcade } from "./arcade";
import type { Contract } from "./contracts";
import { despiteLag, knownBlock, type Receipt, rpc } from "./rpc";
import { inTurn, quoteFees, transact } from "./sending";
import type { MoveSigner } from "./sponsor/moves";
import { isSponsored } from "./sponsor/unpaid";

/** `args` are matched to the function's parameters by name. */
export interface Call {
  contract: Contract;
  name: string;
  args?: Args;
}

interface Artifact {
  abi: Abi;
  bytecode: Hex;
}

const artifacts = new Map<string, Artifact>();

export async function artifact({ game, name }: Pick<Contract, "game" | "name">) {
  const path = game ? `${game}/contracts/${name}` : `contracts/${name}`;
  const found = artifacts.get(path) ?? (await api<Artifact>(path));
  artifacts.set(path, found);
  return found;
}

export async function encode({ contract, name, args = {} }: Call) {
  const entry = functionFor((await artifact(contract)).abi, name, args);
  const data = encodeFunctionData({ abi: [entry], args: inOrder(entry.inputs, args) });
  return { entry, to: contract.address, data };
}

export async function read<T>(call: Call): Promise<T> {
  const { entry, to, data } = await encode(call);
  return decodeFunctionResult({ abi: [entry], data: await callAtTheHead(to, data) }) as T;
}

export function callAtTheHead(to: Address, data: Hex, retries = 10) {
  return despiteLag(retries, async () => rpc<Hex>("eth_call", { to, data }, await latestBlock()));
}

async function latestBlock() {
  if (!arcade.policy.node_may_lag) return "latest";
  return toHex(Math.max(knownBlock, Number(await rpc<Hex>("eth_blockNumber"))));
}

export function send(signer: LocalAccount, call: Call): Promise<Receipt> {
  if (isSponsored(call.contract.address)) return sendSponsored(keyAsMoveSigner(signer), call);
  return explained(call, async () => {
    const { to, data } = await encode(call);
    return transact(signer, { to, data });
  });
}

export function sendSponsored(signer: MoveSigner, call: Call): Promise<Receipt> {
  return explained(call, async () => {
    const [{ entry, to, data }, { play }] = [await encode(call), await import("./sponsor/moves")];
    const room = entry.inputs[0]?.name === "id" ? Number(call.args?.id) : 0;
    return inTurn(() => play(signer, { to, data, room }));
  });
}

export function keyAsMoveSigner(key: LocalAccount): MoveSigner {
  return { address: key.address, lifetime: 120, sign: (request) => key.signTypedData(request) };
}

/** Two games may use one code, so only here is its sentence known. */
async function explained({ contract: { game } }: Call, sendIt: () => Promise<Receipt>) {
  try {
    return await sendIt();
  } catch (error) {
    if (!(error instanceof Refused) || !error.code || !game) throw error;
    throw new Refused(arcade.catalogue[game].refusals[error.code] ?? error.message, error.code);
  }
}

export async function deploy(signer: LocalAccount, game: string, name: string, args: Args): Promise<Address> {
  const { abi, bytecode } = await artifact({ game, name });
  const inputs = abi.find((each) => each.type === "constructor")?.inputs ?? [];
  const data = encodeDeployData({ abi, bytecode, args: inOrder(inputs, args) });
  if (!arcade.sponsor) return (await transact(signer, { data })).contractAddress as Address;
  const { create } = await import("./sponsor/moves");
  return (await inTurn(() => create(keyAsMoveSigner(signer), data))).contractAddress as Address;
}

const LAYER_1_ORACLE = "0x420000000000000000000000000000000000000F";
const ENVELOPE_BYTES = 128;

/** What an OP-stack chain takes for a transaction with that much data, besides its gas. Elsewhere it is 0. */
export async function layer1Fee(bytes: number) {
  const data = concat([
    toFunctionSelector("getL1FeeUpperBound(uint256)"),
    toHex(bytes + ENVELOPE_BYTES, { size: 32 }),
  ]);
  try {
    const reply = await rpc<Hex>("eth_call", { to: LAYER_1_ORACLE, data }, "latest");
    return reply === "0x" ? 0n : BigInt(reply);
  } catch (error) {
    if (error instanceof Refused) return 0n;
    throw error;
  }
}

/** Sends a session key's coin to its owner, less what that may cost. */
export async function returnGas(signer: LocalAccount, to: Address) {
  const held = BigInt(await rpc<Hex>("eth_getBalance", signer.address, "latest"));
  const value = held - 3n * (21_000n * (await quoteFees()).maxFeePerGas + (await layer1Fee(0)));
  if (value > 0n) await transact(signer, { to, value });
}
