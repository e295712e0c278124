/** Making, reading and opening a player's own seals. sdk/sealer.py does the same. */
import { concat, type Hex, hexToBigInt, keccak256, slice, toHex } from "viem";
import { api, Refused } from "../api";
import { arcade } from "../arcade";
import { read } from "../chain";
import { contractOf } from "../contracts";
import type { SealedMoves, Sealing } from "../generated";
import type { Action } from "../plan";
import { derive, type Player } from "../player";
import type { Room } from "../room/room";
import { knownBlock } from "../rpc";
import { asANumber, faultOf, fromANumber } from "./choices";
import { purposeOfTheSeals } from "./purpose";
import { lock, unlockWithSigma, words } from "./timelock";

const LOCK_WORDS = 6;

const secretOf = (room: Room, player: Player) => derive(player, purposeOfTheSeals(room.topic));
const sigmaOf = (secret: Hex, seal: Hex) => keccak256(concat([secret, seal]));

function sealOf(room: Room, player: Player, round: number, opening: Hex) {
  const [contract, chain] = [BigInt(contractOf(room.edition).address), arcade.deployment.chain_id];
  return keccak256(concat([words(chain, contract, room.id, round, BigInt(player.address)), opening]));
}

/** The arguments of the contract's `seal`, for the round as it now stands. */
export async function seal(room: Room, player: Player, action: Action) {
  const { sealing } = await api<{ sealing: Sealing }>(`${room.topic}?block=${knownBlock}`);
  const kind = room.kindOf(sealing.verb);
  const fault = faultOf(kind, action, sealing);
  if (fault) throw new Refused(fault);

  const [secret, choice] = [await secretOf(room, player), asANumber(kind, action)];
  const earlier = sealing.unopened[player.address] ?? 0;
  const salt = slice(keccak256(concat([secret, words(sealing.round, earlier, choice)])), 0, 16);
  const opening = concat([salt, toHex(choice, { size: 16 })]);
  const sealed = sealOf(room, player, sealing.round, opening);

  const contract = { name: "Beacon", address: arcade.deployment.contracts.Beacon };
  const [beaconsRound, ...key] = await Promise.all([
    read<bigint>({ contract, name: "round_for", args: { moment: sealing.close } }),
    ...[0, 1, 2, 3].map((arg0) => read<bigint>({ contract, name: "KEY", args: { arg0 } })),
  ]);
  const locked = lock(key, beaconsRound, opening, sigmaOf(secret, sealed));
  const inWords = Array.from({ length: LOCK_WORDS }, (_, place) =>
    slice(locked, 32 * place, 32 * place + 32),
  );
  return { round: sealing.round, seal: sealed, lock: inWords };
}

/** The openings of the player's unopened seals, from whichever device made them. */
async function ownOpenings(room: Room, player: Player) {
  const { round, seals } = await api<SealedMoves>(
    `${room.topic}/seals?player=${player.address}&block=${knownBlock}`,
  );
  const secret = await secretOf(room, player);
  const openings = seals.flatMap((each) => {
    const opening = unlockWithSigma(each.lock as Hex, sigmaOf(secret, each.seal as Hex));
    return sealOf(room, player, round, opening) === each.seal ? [opening] : [];
  });
  return { round, openings, areAll: openings.length === seals.length };
}

export async function readOwn(room: Room, player: Player, verb: string): Promise<Action[]> {
  const { openings } = await ownOpenings(room, player);
  return openings.map((opening) => fromANumber(room.kindOf(verb), hexToBigInt(slice(opening, 16))));
}

export async function openOwn(room: Room, player: Player) {
  const { round, openings, areAll } = await ownOpenings(room, player);
  if (openings.length > 0 && areAll)
    await room.send(player, "open", { round, batch: [{ player: player.address, words: openings }] });
}
