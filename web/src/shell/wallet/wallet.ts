/** The player's own wallet, found by EIP-6963. It signs only what a session key cannot. */
import { signal } from "@preact/signals";
import {
  type Address,
  concat,
  getAddress,
  getTypesForEIP712Domain,
  type Hex,
  isErc6492Signature,
  type LocalAccount,
  serializeTypedData,
  slice,
  type TypedDataDefinition,
  toHex,
} from "viem";
import { Refused } from "../api";
import { arcade } from "../arcade";
import { type Call, encode, once, sendSponsored, wishOf } from "../chain";
import { SentByWallet } from "../sending/by-wallet";
import { deliver, type Wish } from "../sending/outbox";
import type { Payload } from "../sending/transaction";
import { isSponsored } from "../sponsor/unpaid";

export interface Wallet {
  info: { uuid: string; name: string; rdns: string };
  provider: { request(call: { method: string; params?: unknown[] }): Promise<unknown> };
}

export const wallets = signal<Wallet[]>([]);

addEventListener("eip6963:announceProvider", (event) => {
  const found = (event as CustomEvent<Wallet>).detail;
  wallets.value = [...wallets.value.filter(({ info }) => info.uuid !== found.info.uuid), found];
});
dispatchEvent(new Event("eip6963:requestProvider"));

const DECLINED = 4001;
const UNKNOWN_CHAIN = 4902;

export class UnknownChain extends Refused {}

export async function ask<T>(wallet: Wallet, method: string, ...params: unknown[]): Promise<T> {
  try {
    return (await wallet.provider.request({ method, params })) as T;
  } catch (error) {
    // MetaMask Mobile nests the true code under an internal error.
    const { code, message, data } = error as {
      code: number;
      message: string;
      data?: { originalError?: { code: number } };
    };
    const chain = arcade.deployment.chain_id;
    if (code === UNKNOWN_CHAIN || data?.originalError?.code === UNKNOWN_CHAIN)
      throw new UnknownChain(`Your wallet does not know chain ${chain}. Add it there, then try again.`);
    if (method === "wallet_switchEthereumChain")
      throw new Refused(`Your wallet is on another chain. Switch it to chain ${chain} to play here.`);
    if (code === DECLINED) throw new Refused("You declined in your wallet, so that step was not taken.");
    if (/insufficient funds/i.test(message))
      throw new Refused("Your wallet has too little of this chain's coin for gas.");
    throw new Refused(`Your wallet said: ${message}`);
  }
}

/** The wallet's account, once it is on the arcade's chain. */
export async function accountOf(wallet: Wallet): Promise<Address> {
  const [account] = await ask<Address[]>(wallet, "eth_requestAccounts");
  const chainId = toHex(arcade.deployment.chain_id);
  if (Number(await ask(wallet, "eth_chainId")) !== Number(chainId))
    await ask(wallet, "wallet_switchEthereumChain", { chainId });
  return getAddress(account);
}

export function signTyped(wallet: Wallet, from: Address, request: TypedDataDefinition): Promise<Hex> {
  const types = { ...request.types, EIP712Domain: getTypesForEIP712Domain(request) };
  return ask<Hex>(wallet, "eth_signTypedData_v4", from, serializeTypedData({ ...request, types } as never));
}

/** Wallets end a signature in 27 or 28, or in 0 or 1. The first is the usual one, and comes first here. */
export function spellings(signature: Hex): Hex[] {
  if (signature.length !== 132) return [signature];
  const parity = Number(slice(signature, 64)) % 27;
  return [27 + parity, parity].map((v) => concat([slice(signature, 0, 64), toHex(v, { size: 1 })]));
}

/** A smart wallet that is not yet on the chain, which therefore cannot check its signature (ERC-6492). */
class NotOnChain extends Error {}

/** The wallet signs and the sponsor sends, where that can be done. Otherwise the wallet sends. */
export async function sendFrom(wallet: Wallet, from: Address, key: LocalAccount, call: Call, value = 0n) {
  const sign = async (request: TypedDataDefinition) => {
    const signature = await signTyped(wallet, from, request);
    if (isErc6492Signature(signature)) throw new NotOnChain();
    return spellings(signature)[0];
  };
  if (isSponsored(call.contract.address) && value === 0n) {
    try {
      return await sendSponsored({ address: from, lifetime: 300, sign }, call, key);
    } catch (error) {
      if (!(error instanceof NotOnChain)) throw error;
    }
  }
  const { to, data } = await encode(call);
  return once(wishOf(call, from, data), key, (wish) => transactFrom(wallet, from, { to, data, value }, wish));
}

export function transactFrom(wallet: Wallet, from: Address, { to, data, value = 0n }: Payload, wish: Wish) {
  const transaction = { from, to, data, value: toHex(value), chainId: toHex(arcade.deployment.chain_id) };
  return deliver(wish, async () => {
    const hash = await ask<Hex>(wallet, "eth_sendTransaction", transaction);
    return new SentByWallet({ kind: "wallet", signer: from, hash, sentAt: Date.now() });
  });
}
