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
import { resume } from "./sending/earlier";
import { inTurn, type Wish, wishFor } from "./sending/outbox";
import { quoteFees, transact } from "./sending/transaction";
import type { MoveSigner } from "./sponsor/moves";
import { isSponsored } from "./sponsor/unpaid";

/** `args` are matched to the function's parameters by name. */
export interface Call {
  contract: Contract;
  name: string;
  args?: Args;
  /** What the player asked for, if that is more than this call. */
  wish?: Wish;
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

export async function send(key: LocalAccount, call: Call): Promise<Receipt> {
  if (isSponsored(call.contract.address))
    return sendSponsored((await import("./sponsor/moves")).keyAsMoveSigner(key), call, key);
  return explained(call, async () => {
    const { to, data } = await encode(call);
    return once(wishOf(call, key.address, data), key, (wish) => transact(key, { to, data }, wish));
  });
}

/** `key` is this browser's, although a wallet may be the signer. */
export function sendSponsored(signer: MoveSigner, call: Call, key: LocalAccount): Promise<Receipt> {
  return explained(call, async () => {
    const [{ entry, to, data }, { play }] = [await encode(call), await import("./sponsor/moves")];
    const room = entry.inputs[0]?.name === "id" ? Number(call.args?.id) : 0;
    return once(wishOf(call, signer.address, data), key, (wish) => play(signer, { to, data, room }, wish));
  });
}

export const wishOf = (call: Call, signer: Address, data: Hex) =>
  call.wish ?? wishFor(call.name.replaceAll("_", " "), signer, call.contract.address, data);

/** Sends nothing new while an earlier move for the same wish has been played, or still can be. */
export async function once(wish: Wish, key: LocalAccount, sendIt: (wish: Wish) => Promise<Receipt>) {
  return (await resume(wish, key)) ?? inTurn(() => sendIt(wish));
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
  const receipt = await once(wishFor("a new contract", signer.address, data), signer, async (wish) => {
    if (!arcade.sponsor) return transact(signer, { data }, wish);
    const { create, keyAsMoveSigner } = await import("./sponsor/moves");
    return create(keyAsMoveSigner(signer), data, wish);
  });
  return receipt.contractAddress as Address;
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
  if (value > 0n)
    await once(wishFor("returning gas money", signer.address), signer, (wish) =>
      transact(signer, { to, value }, wish),
    );
}
