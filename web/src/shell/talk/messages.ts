/** Signed messages. Private ones are sealed here, since the host is often a player too. */
import { type Address, bytesToHex, type Hex, hexToBytes } from "viem";
import { api, Refused } from "../api";
import { arcade } from "../arcade";
import { nameOf } from "../names";
import {
  derive,
  findRecords,
  type Player,
  publish,
  recordKeyOf,
  type SignedRecord,
  signerOf,
} from "../player";
import { open, publicKey, seal } from "./box";

export interface Message {
  number: number;
  from: Address;
  /** Null in the public channel. */
  to: Address | null;
  text: string;
}

interface Keys {
  box: Uint8Array;
  signer: Address;
}

export const LONGEST = 500;
const PADDED_TO = 64;
const directory = new Map<Address, Keys>();

export const boxSecret = async (player: Player) => hexToBytes(await derive(player, "Parlour talk 1"));

/** From a record that the player signed, so that the host cannot put its own key in between. */
async function keysOf(player: Address): Promise<Keys | undefined> {
  if (!directory.has(player)) {
    const [record] = await findRecords("arcade", "keys", player);
    const mayBeASmartWallet = arcade.policy.takes_wallets; // The arcade has asked the chain about those.
    const isTheirs = record && (mayBeASmartWallet || (await signerOf(record)) === player);
    const [box, signer] = isTheirs ? record.body.split(" ") : [];
    if (box) directory.set(player, { box: hexToBytes(box as Hex), signer: signer as Address });
  }
  return directory.get(player);
}

export const keysBody = async (player: Player) =>
  `${bytesToHex(publicKey(await boxSecret(player)))} ${(await recordKeyOf(player)).address}`;

export async function publishKeys(player: Player) {
  if (!(await keysOf(player.address))) await publish(player, "arcade", "keys", await keysBody(player));
}

export async function write(player: Player, topic: string, to: Address | null, text: string) {
  if (!to) return publish(player, topic, "say", text);
  const keys = await keysOf(to);
  if (!keys)
    throw new Refused(
      `${nameOf(to)} has no key for private messages yet. They get one when they open a game.`,
    );
  await publishKeys(player);
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil(bytes.length / PADDED_TO) * PADDED_TO).fill(32);
  padded.set(bytes);
  return publish(
    player,
    topic,
    "whisper",
    `${to} ${bytesToHex(seal(await boxSecret(player), keys.box, padded))}`,
  );
}

/** Leaves out whatever is not signed by its sender, or does not open. */
export async function readAfter(player: Player | null, topic: string, after: number): Promise<Message[]> {
  const query = `after=${after}${player ? `&player=${player.address}` : ""}`;
  const messages: Message[] = [];
  for (const { number, ...record } of await api<(SignedRecord & { number: number })[]>(
    `${topic}/talk?${query}`,
  )) {
    const [from, signer] = [record.player, await signerOf(record)];
    if (record.topic !== topic || (signer !== from && signer !== (await keysOf(from))?.signer)) continue;
    if (record.kind === "say") messages.push({ number, from, to: null, text: record.body });
    if (record.kind !== "whisper" || !player) continue;
    const [to, sealed] = record.body.split(" ") as [Address, Hex];
    const [secret, keys] = [await boxSecret(player), await keysOf(to === player.address ? from : to)];
    try {
      const text = new TextDecoder().decode(open(secret, (keys as Keys).box, hexToBytes(sealed)));
      messages.push({ number, from, to, text: text.trimEnd() });
    } catch {}
  }
  return messages;
}
