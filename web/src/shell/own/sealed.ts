/** A player's own state as the arcade keeps it: one record, sealed to the player, since anyone can read a record. */
import { bytesToHex, type Hex, hexToBytes } from "viem";
import { findRecords, type Player, publish } from "../player";
import { open, publicKey, seal } from "../talk/box";
import { boxSecret } from "../talk/messages";
import type { Entries } from "./own";

const FORMAT = 2;
/** Of the 32 kB that the arcade takes. */
const MOST_BYTES = 24_000;
const NEVER_DROPPED = ["muted", "hints", "learnt"];

const asBytes = (value: unknown) => new TextEncoder().encode(JSON.stringify(value));

export async function fetchEntries(player: Player): Promise<Entries> {
  const [record] = await findRecords("arcade", "preferences", player.address);
  if (!record) return {};
  const secret = await boxSecret(player);
  const opened = open(secret, publicKey(secret), hexToBytes(record.body as Hex));
  const kept = JSON.parse(new TextDecoder().decode(opened));
  const isFormat1 = kept.format === undefined;
  return isFormat1 ? { muted: [record.serial, kept.muted] } : kept.entries;
}

/** The later of each entry. If they are too many for a record, the oldest are dropped. */
export function merged(one: Entries, other: Entries): Entries {
  const oldestFirst = [...Object.entries(one), ...Object.entries(other)].sort((a, b) => a[1][0] - b[1][0]);
  const all = Object.fromEntries(oldestFirst);
  const droppable = Object.keys(all)
    .filter((name) => !NEVER_DROPPED.includes(name))
    .sort((a, b) => all[a][0] - all[b][0]);
  for (const name of droppable) {
    if (asBytes(all).length <= MOST_BYTES) break;
    delete all[name];
  }
  return all;
}

export async function saveIfChanged(player: Player, entries: Entries, saved: Entries) {
  const valueIn = (them: Entries, name: string) => JSON.stringify(them[name]?.[1] ?? null);
  if (Object.keys(entries).every((name) => valueIn(entries, name) === valueIn(saved, name))) return;
  const secret = await boxSecret(player);
  const box = seal(secret, publicKey(secret), asBytes({ format: FORMAT, entries }));
  await publish(player, "arcade", "preferences", bytesToHex(box));
}
