/**
 * Proposing a layout, and revealing its cells. Salts derive from the bidder's seed, so the openings
 * exist before a proposal is sent and survive a reload or a lost device.
 */
import { concat, keccak256, toHex, zeroHash } from "viem";
import { api } from "../../shell/api";
import { deploy } from "../../shell/chain";
import { keepOwn, own } from "../../shell/own/own";
import { derive, type Player, publish } from "../../shell/player";
import type { Room } from "../../shell/room/room";
import { type Cell, cellsOf, covered, type MatchRoom, type MatchView } from "./state";

const WRONG_OPENING = 302;
const word = (value: number) => toHex(value, { size: 32 });

const saltFor = (player: Player, id: number, level: number, cell: Cell) =>
  derive(player, concat([toHex("Parlour opening 1"), ...[id, level, ...cell].map(word)]));

export function propose(room: MatchRoom, level: number, rows: string[], handOver: boolean, price: number) {
  const action = { do: "propose", layout: covered(rows) };
  return room.perform(action, (player) => {
    const secrets = async () => ({ level: await deployLevel(room, player, level, rows, handOver) });
    keepOwn(`staked/${room.topic}/${level}`, rows);
    return room.carryOut(player, action, { price, secrets });
  });
}

/** The layout that this player staked on, with its stars and bombs. */
export const stakedLayout = (room: MatchRoom, level: number) =>
  own<string[] | null>(`staked/${room.topic}/${level}`, null);

async function deployLevel(
  room: MatchRoom,
  player: Player,
  level: number,
  rows: string[],
  handOver: boolean,
) {
  const cells = cellsOf(rows);
  const set = (marks: string) =>
    cells.reduce(
      (bits, { cell: [r, c], mark }) => (marks.includes(mark) ? bits | (1n << BigInt(16 * r + c)) : bits),
      0n,
    );
  const special = cells.filter(({ mark }) => "*B".includes(mark)).slice(0, 3);
  const salts = await Promise.all(special.map(({ cell }) => saltFor(player, room.id, level, cell)));
  const hashes = [0, 1, 2].map((n) =>
    salts[n] ? keccak256(concat([word(Number(special[n].mark === "B")), salts[n]])) : zeroHash,
  );
  if (handOver && salts.length) await publish(player, room.topic, "openings", salts.join(" "));
  const drawn = { x: set("X"), o: set("O"), covered: set("*B"), hashes };
  return deploy(player.signer, room.game, "Level", { player: player.address, drawn });
}

/** The contract says which content the salt fits. */
export async function reveal(room: Room, player: Player) {
  const { pressed, level } = await api<MatchView>(room.topic);
  if (!pressed) return;
  const salt = await saltFor(player, room.id, level, pressed);
  const send = (is_bomb: boolean) => room.send(player, "reveal", { is_bomb, salt });
  await send(false).catch((error) => (error.code === WRONG_OPENING ? send(true) : Promise.reject(error)));
}
