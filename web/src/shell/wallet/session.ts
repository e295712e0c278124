/** A session key: made here, and allowed by the wallet to play one game or one room. */
import { type Address, formatEther, type Hex, parseEther, toHex } from "viem";
import { Refused } from "../api";
import { arcade, now } from "../arcade";
import { type Call, layer1Fee, once, read, returnGas } from "../chain";
import { countChips } from "../chips";
import { type Contract, token } from "../contracts";
import type { Player } from "../player";
import { rpc } from "../rpc";
import { type Wish, wishFor } from "../sending/outbox";
import { quoteFees } from "../sending/transaction";
import { keyAsMoveSigner, play } from "../sponsor/moves";
import { isSponsored } from "../sponsor/unpaid";
import { signPermit } from "./permits";
import { accountOf, ask, sendFrom, transactFrom, type Wallet, wallets } from "./wallet";

export interface Session {
  expiry: number;
  allowance: number;
  /** The one room that it covers, or 0 for all. */
  room: number;
  gas: bigint;
}

/** Enough for a hundred plain moves, or a few secret ones. */
const SESSION_GAS = 10_000_000n;
const SESSION_MOVES = 100n;
const BYTES_IN_A_MOVE = 200;

async function walletOf(player: Player): Promise<[Wallet, Address]> {
  const wallet = wallets.value.find(({ info }) => info.rdns === player.owner?.wallet);
  if (!wallet) throw new Refused("The wallet that you connected is not in this browser now.");
  if ((await accountOf(wallet)) !== player.address)
    throw new Refused(`Switch your wallet to the account ending in ${player.address.slice(-4)}.`);
  return [wallet, player.address];
}

export async function sessionOf(player: Player, contract: Contract, hasRooms: boolean): Promise<Session> {
  const args = { player: player.address, key: player.signer.address };
  const [expiry, allowance] = await read<[bigint, bigint]>({ contract, name: "session", args });
  const gas = BigInt(await rpc<Hex>("eth_getBalance", player.signer.address, "latest"));
  const room = hasRooms ? await read<bigint>({ contract, name: "session_room", args }) : 0;
  return { expiry: Number(expiry), allowance: Number(allowance), room: Number(room), gas };
}

/** In the chain's coin, at the present price of gas, to two digits. */
export async function suggestGasMoney(): Promise<string> {
  const wei =
    (await quoteFees()).maxFeePerGas * SESSION_GAS + SESSION_MOVES * (await layer1Fee(BYTES_IN_A_MOVE));
  const step = 10n ** BigInt(Math.max(0, wei.toString().length - 2));
  return formatEther(((wei + step - 1n) / step) * step);
}

interface Terms {
  hours: number;
  allowance: number;
  /** Gas money, in the chain's coin. */
  coin: string;
  /** Left out, it covers every room. */
  room?: number;
}

export async function start(player: Player, contract: Contract, { hours, allowance, coin, room }: Terms) {
  if (!/^\d+(\.\d{1,18})?$/.test(coin))
    throw new Refused("Gas money is an amount of the chain's coin, such as 0.002.");
  const owner = await walletOf(player);
  const held = BigInt(await rpc<Hex>("eth_getBalance", player.address, "latest"));
  if (!isSponsored(contract.address) && held <= parseEther(coin)) {
    throw new Refused("Your wallet has too little of this chain's coin for gas.");
  }
  await prepareWalletToPay(player, contract, allowance);
  const args = {
    key: player.signer.address,
    expiry: now.value + hours * 3600,
    allowance,
    ...(room && { room }),
  };
  await sendFrom(...owner, player.signer, { contract, name: "authorize", args }, parseEther(coin));
  await countChips(player);
}

export async function signByWallet(player: Player, message: string) {
  const [wallet, address] = await walletOf(player);
  return ask<Hex>(wallet, "personal_sign", toHex(message), address);
}

/** For what a session key may not do: open a room, or join a secret game. */
export async function sendByWallet(player: Player, call: Call, cost: number) {
  await prepareWalletToPay(player, call.contract, cost);
  return sendFrom(...(await walletOf(player)), player.signer, call);
}

export async function transactByWallet(player: Player, transaction: { to: Address; data: Hex }, wish: Wish) {
  return transactFrom(...(await walletOf(player)), transaction, wish);
}

async function prepareWalletToPay(player: Player, contract: Contract, chips: number) {
  if (chips <= 0) return;
  const owner = await walletOf(player);
  if (arcade.deployment.play_token && (await countChips(player)) === 0)
    await sendFrom(...owner, player.signer, { contract: token(), name: "top_up" });
  const spender = contract.address;
  const amount = BigInt(chips) * BigInt(arcade.deployment.chip);
  const args = { arg0: player.address, arg1: spender };
  const approved = await read<bigint>({ contract: token(), name: "allowance", args });
  const approve = (units: bigint) =>
    sendFrom(...owner, player.signer, {
      contract: token(),
      name: "approve",
      args: { spender, amount: units },
    });
  if (approved >= amount || (await approvesByPermit(player, spender, amount))) return;
  if (approved > 0n) await approve(0n); // Some tokens change an approval only from zero.
  await approve(amount);
}

/** Somebody else's token takes no signed moves, but a sponsor can send it a permit. */
async function approvesByPermit(player: Player, spender: Address, amount: bigint) {
  if (!isSponsored(spender) || isSponsored(token().address)) return false;
  const data = await signPermit(...(await walletOf(player)), spender, amount);
  if (!data) return false;
  try {
    const call = { to: token().address, data, room: 0 };
    await once(wishFor("permit", data), player.signer, (wish) =>
      play(keyAsMoveSigner(player.signer), call, wish),
    );
    return true;
  } catch (error) {
    if (error instanceof Refused) return false; // Its permit is of another kind, as DAI's is.
    throw error;
  }
}

export async function end(player: Player, contract: Contract) {
  await sendFrom(...(await walletOf(player)), player.signer, {
    contract,
    name: "revoke",
    args: { key: player.signer.address },
  });
  await returnGas(player.signer, player.address);
}
