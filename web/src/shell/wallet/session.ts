/** A session key: made here, and allowed by the wallet to play one game or one room. */
import { type Address, formatEther, type Hex, keccak256, parseEther, serializeTypedData, toHex } from "viem";
import { generatePrivateKey } from "viem/accounts";
import { Refused } from "../api";
import { arcade, now } from "../arcade";
import { type Call, read, returnGas } from "../chain";
import { countChips } from "../chips";
import { type Contract, token } from "../contracts";
import { become, findRecords, keptPlayers, type Player, playerOf, publish, seedRequest } from "../player";
import { rpc } from "../rpc";
import { quoteFees } from "../sending";
import { keysBody } from "../talk/messages";
import { accountOf, ask, sendFrom, type Wallet, wallets } from "./wallet";

export interface Session {
  expiry: number;
  allowance: number;
  /** The one room that it covers, or 0 for all. */
  room: number;
  gas: bigint;
}

/** Enough for a hundred plain moves, or a few secret ones. */
const SESSION_GAS = 10_000_000n;

const EIP712_DOMAIN = [
  { name: "name", type: "string" },
  { name: "version", type: "string" },
] as const;

/** The seed is the same on every device, and with it come the player's messages and secret points. */
export async function connect(wallet: Wallet) {
  const address = await accountOf(wallet);
  const request = seedRequest();
  const typed = serializeTypedData({
    ...request,
    types: { ...request.types, EIP712Domain: EIP712_DOMAIN },
  } as never);
  const seed = keccak256(await ask<Hex>(wallet, "eth_signTypedData_v4", address, typed));
  const [named] = await findRecords("arcade", "name", address);
  const secret =
    keptPlayers().find((kept) => kept.owner?.address === address)?.secret ?? generatePrivateKey();
  const kept = {
    secret,
    name: named?.body ?? `Player ${address.slice(-4)}`,
    owner: { address, seed, wallet: wallet.info.rdns },
  };
  const [[published], body] = [await findRecords("arcade", "keys", address), await keysBody(playerOf(kept))];
  if (published && published.body !== body) {
    throw new Refused(
      "This wallet signs differently each time, so your messages and secret points would be lost. Use another.",
    );
  }
  const sign = (message: string) => ask<Hex>(wallet, "personal_sign", toHex(message), address);
  if (!published) await publish(playerOf(kept), "arcade", "keys", body, sign);
  become(kept);
}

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
  const wei = (await quoteFees()).maxFeePerGas * SESSION_GAS;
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
  if (BigInt(await rpc<Hex>("eth_getBalance", player.address, "latest")) <= parseEther(coin)) {
    throw new Refused("Your wallet has too little of this chain's coin for gas.");
  }
  await prepareWalletToPay(player, contract, allowance);
  const args = {
    key: player.signer.address,
    expiry: now.value + hours * 3600,
    allowance,
    ...(room && { room }),
  };
  await sendFrom(...owner, { contract, name: "authorize", args }, parseEther(coin));
  await countChips(player);
}

/** For what a session key may not do: open a room, or join a secret game. */
export async function sendByWallet(player: Player, call: Call, cost: number) {
  await prepareWalletToPay(player, call.contract, cost);
  return sendFrom(...(await walletOf(player)), call);
}

async function prepareWalletToPay(player: Player, contract: Contract, chips: number) {
  if (chips <= 0) return;
  const owner = await walletOf(player);
  if (arcade.deployment.play_token && (await countChips(player)) === 0)
    await sendFrom(...owner, { contract: token(), name: "top_up" });
  const spender = contract.address;
  const amount = BigInt(chips) * BigInt(arcade.deployment.chip);
  const args = { arg0: player.address, arg1: spender };
  const approved = await read<bigint>({ contract: token(), name: "allowance", args });
  const approve = (units: bigint) =>
    sendFrom(...owner, { contract: token(), name: "approve", args: { spender, amount: units } });
  if (approved < amount) {
    if (approved > 0n) await approve(0n); // Some tokens change an approval only from zero.
    await approve(amount);
  }
}

export async function end(player: Player, contract: Contract) {
  await sendFrom(...(await walletOf(player)), {
    contract,
    name: "revoke",
    args: { key: player.signer.address },
  });
  await returnGas(player.signer, player.address);
}
