/**
 * Proposing a layout, and revealing its cells. Salts derive from the bidder's seed, so the openings
 * exist before a proposal is sent and survive a reload or a lost device.
 */
import { useEffect } from "preact/hooks";
import { concat, type Hex, keccak256, toHex, zeroHash } from "viem";
import { deploy } from "../../shell/chain";
import { type Player, publish, seedOf } from "../../shell/player";
import { type Cell, cellsOf, covered, type MatchRoom, may } from "./state";

const WRONG_OPENING = 302;
const word = (value: number) => toHex(value, { size: 32 });

async function saltFor(player: Player, id: number, level: number, cell: Cell): Promise<Hex> {
  return keccak256(
    concat([await seedOf(player), toHex("Parlour opening 1"), ...[id, level, ...cell].map(word)]),
  );
}

export function propose(room: MatchRoom, level: number, rows: string[], handOver: boolean) {
  const action = { do: "propose", layout: covered(rows) };
  return room.perform(action, (player) => {
    const secrets = async () => ({ level: await deployLevel(room, player, level, rows, handOver) });
    return room.carryOut(player, action, { secrets });
  });
}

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

/** The bidder's page reveals a pressed cell by itself. The contract says which content the salt fits. */
export function useRevealing(room: MatchRoom) {
  const view = room.view.value;
  const pressed = may(room, "reveal") && !room.pending.value ? view?.pressed : null;
  useEffect(() => {
    if (!pressed || !view) return;
    const reveal = () =>
      room.perform({ do: "reveal" }, async (player) => {
        const salt = await saltFor(player, room.id, view.level, pressed);
        const send = (is_bomb: boolean) => room.send(player, "reveal", { is_bomb, salt });
        return send(false).catch((error) =>
          error.code === WRONG_OPENING ? send(true) : Promise.reject(error),
        );
      });
    const timer = setTimeout(reveal, 1200); // A keeper that has the openings is quicker than this.
    return () => clearTimeout(timer);
  }, [pressed?.join()]);
}
