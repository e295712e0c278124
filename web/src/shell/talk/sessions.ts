/** The session keys that players have let speak for them. core/sessions.py describes a grant. */
import { type Address, type Hex, hexToBytes } from "viem";
import { presentTime } from "../arcade";
import { findRecords, signerOf } from "../player";

export interface Grant {
  key: Address;
  /** A room, or a whole game. */
  scope: string;
  expiry: number;
  box: Uint8Array;
}

/** Every session that a player has signed for in the room's game, the oldest first. */
async function grantsInTheGame(player: Address, topic: string): Promise<Grant[]> {
  const grants = [];
  for (const record of await findRecords("arcade", "session", player)) {
    const [key, scope, expiry, box] = record.body.split(" ");
    if (record.kind !== "session" || scope.split("/")[0] !== topic.split("/")[0]) continue;
    if ((await signerOf(record)) !== player) continue;
    grants.push({ key: key as Address, scope, expiry: Number(expiry), box: hexToBytes(box as Hex) });
  }
  return grants;
}

const covers = ({ scope }: Grant, topic: string) => scope === topic || !scope.includes("/");

/** Every session that a player has had in a room. */
export const grantsOf = async (player: Address, topic: string) =>
  (await grantsInTheGame(player, topic)).filter((grant) => covers(grant, topic));

/** The player's latest session in a room that still lasts. A key's last grant in a game replaces its earlier ones. */
export async function grantInForce(player: Address, topic: string) {
  const grants = await grantsInTheGame(player, topic);
  const isItsKeysLast = (grant: Grant) => grant === grants.findLast(({ key }) => key === grant.key);
  return grants.findLast(
    (grant) => isItsKeysLast(grant) && covers(grant, topic) && grant.expiry > presentTime(),
  );
}
