/** What a tank game needs that has no screen: the vault's key, the surrender and the guest list. */
import type { Args } from "../../shell/abi";
import { api } from "../../shell/api";
import { contractOf } from "../../shell/contracts";
import { findRecords, type Player, publish } from "../../shell/player";
import type { Room } from "../../shell/room/room";
import { recall, remember } from "../../shell/storage";
import { purposeOfTheKey } from "./secret/purpose";
import type { Advice } from "./state";

/** The cryptography is loaded only for a secret game. */
export const openVault = async (player: Player, room: Room) =>
  new (await import("./secret/vault")).Vault(player, room.id, contractOf(room.edition, "Vault"));

export const secretPurposes = (id: number) => [purposeOfTheKey(id)];

export const duties = {
  async surrender(room: Room, player: Player) {
    const { tank } = await api<Advice>(`${room.topic}/advice?player=${player.address}`);
    if (tank?.holds_loot) await (await openVault(player, room)).surrender(tank.heir);
  },
};

export async function secretsToJoin(room: Room, player: Player, settings: Args) {
  return settings.secret ? { key: await (await openVault(player, room)).key() } : {};
}

/** The chain has only the list's root, and nobody can join without the list. So it is kept until it is filed. */
export function beforeOpening({ guests, guest_root }: Args) {
  if (guests) remember(`guests/${guest_root}`, (guests as string[]).join("\n"));
}

export async function afterOpening(room: Room, player: Player, { guest_root }: Args) {
  if (!guest_root) return;
  const [filed] = await findRecords(room.topic, "guests");
  const kept = recall<string | null>(`guests/${guest_root}`, null);
  if (filed)
    remember(`guests/${guest_root}`, filed.body); // For a rematch.
  else if (kept) await publish(player, room.topic, "guests", kept);
}
