/** Calls to the contracts, which the browser encodes for itself. */
import {
  type Abi,
  type AbiFunction,
  type AbiParameter,
  type Address,
  decodeFunctionResult,
  encodeDeployData,
  encodeFunctionData,
  type Hex,
  type LocalAccount,
  toHex,
} from "viem";
import { api, sleep } from "./api";
import { arcade } from "./arcade";
import { knownBlock, type Receipt, rpc } from "./rpc";
import { quoteFees, transact } from "./sending";

export type Args = Record<string, unknown>;

/** `args` are matched to the function's parameters by name. */
export interface Call {
  contract: string;
  name: string;
  args?: Args;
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

export async function encode({ contract, name, args = {} }: Call) {
  const { abi } = await artifact(contract);
  const entry = abi.find((each) => each.type === "function" && each.name === name) as AbiFunction;
  const data = encodeFunctionData({ abi: [entry], args: inOrder(entry.inputs, args) });
  return { entry, to: arcade.deployment.contracts[contract], data };
}

export async function read<T>(call: Call, tries = 10): Promise<T> {
  const { entry, to, data } = await encode(call);
  const { embedded } = arcade.deployment;
  const block = embedded ? "latest" : toHex(Math.max(knownBlock, Number(await rpc<Hex>("eth_blockNumber"))));
  try {
    return decodeFunctionResult({ abi: [entry], data: await rpc<Hex>("eth_call", { to, data }, block) }) as T;
  } catch (error) {
    if (embedded || !tries) throw error;
    await sleep(0.5); // A lagging node does not have that block yet.
    return read(call, tries - 1);
  }
}

export async function send(signer: LocalAccount, call: Call): Promise<Receipt> {
  const { to, data } = await encode(call);
  return transact(signer, { to, data });
}

export async function deploy(signer: LocalAccount, contract: string, args: Args): Promise<Address> {
  const { abi, bytecode } = await artifact(contract);
  const inputs = abi.find((each) => each.type === "constructor")?.inputs ?? [];
  const data = encodeDeployData({ abi, bytecode, args: inOrder(inputs, args) });
  return (await transact(signer, { data })).contractAddress as Address;
}

/** Sends a session key's coin to its owner, less what that may cost. */
export async function returnGas(signer: LocalAccount, to: Address) {
  const held = BigInt(await rpc<Hex>("eth_getBalance", signer.address, "latest"));
  const value = held - 3n * 21_000n * (await quoteFees()).maxFeePerGas;
  if (value > 0n) await transact(signer, { to, value });
}
