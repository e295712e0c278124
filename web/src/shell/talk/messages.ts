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
import { type Grant, grantInForce, grantsOf } from "./sessions";

export interface Message {
  number: number;
  from: Address;
  /** Null in the public channel. */
  to: Address | null;
  text: string;
  /** In milliseconds, by the sender's clock. */
  time: number;
}

interface Keys {
  box: Uint8Array;
  signer: Address;
}

export const LONGEST = 500;
const PADDED_TO = 64;
const directory = new Map<Address, Keys>();

export const sessionBoxPurpose = (key: Address) => `Parlour session talk 1${key}`;

export const boxSecret = async (player: Player) =>
  hexToBytes(await derive(player, player.seat ? sessionBoxPurpose(player.signer.address) : "Parlour talk 1"));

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
  const box = (await grantInForce(to, topic))?.box ?? keys.box;
  return publish(player, topic, "whisper", `${to} ${bytesToHex(seal(await boxSecret(player), box, padded))}`);
}

/** Leaves out whatever is not signed by its sender, or does not open. */
export async function readAfter(player: Player | null, topic: string, after: number): Promise<Message[]> {
  const query = `after=${after}${player ? `&player=${player.address}` : ""}`;
  const [messages, reader] = [[] as Message[], new Reader(topic)];
  for (const { number, ...record } of await api<(SignedRecord & { number: number })[]>(
    `${topic}/talk?${query}`,
  )) {
    const from = record.player;
    if (record.topic !== topic || !(await reader.isGenuine(record))) continue;
    if (record.kind === "say")
      messages.push({ number, from, to: null, text: record.body, time: record.serial });
    if (record.kind !== "whisper" || !player) continue;
    const [to, sealed] = record.body.split(" ") as [Address, Hex];
    const text = await reader.unseal(player, to === player.address ? from : to, hexToBytes(sealed));
    if (text !== null) messages.push({ number, from, to, text, time: record.serial });
  }
  return messages;
}

/** It asks for a player's sessions only when their own keys do not fit a message. */
class Reader {
  private readonly grants = new Map<Address, Grant[]>();

  constructor(private readonly topic: string) {}

  async isGenuine(record: SignedRecord) {
    const [from, signer] = [record.player, await signerOf(record)];
    if (signer === from || signer === (await keysOf(from))?.signer) return true;
    return (await this.grantsOf(from)).some(({ key }) => key === signer);
  }

  async unseal(player: Player, other: Address, sealed: Uint8Array) {
    const [secrets, keys] = [[await boxSecret(player)], await keysOf(other)];
    const boxes = keys ? [keys.box] : [];
    const text = openWithAny(secrets, boxes, sealed);
    if (text !== null) return text;
    for (const { key } of player.seat ? [] : await this.grantsOf(player.address))
      secrets.push(hexToBytes(await derive(player, sessionBoxPurpose(key))));
    for (const { box } of await this.grantsOf(other)) boxes.push(box);
    return openWithAny(secrets, boxes, sealed);
  }

  private async grantsOf(player: Address) {
    const grants = this.grants.get(player) ?? (await grantsOf(player, this.topic));
    this.grants.set(player, grants);
    return grants;
  }
}

function openWithAny(secrets: Uint8Array[], boxes: Uint8Array[], sealed: Uint8Array) {
  for (const secret of secrets) {
    for (const box of boxes) {
      try {
        return new TextDecoder().decode(open(secret, box, sealed)).trimEnd();
      } catch {} // It was sealed with another pair of keys.
    }
  }
  return null;
}
