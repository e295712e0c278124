/** The player's own tank: what it has, where it can go, and how its orders are paid for. */
import { useMemo } from "preact/hooks";
import type { Address } from "viem";
import { Refused } from "../../shell/api";
import { me } from "../../shell/player";
import type { Terms } from "../../shell/room/room";
import { tell } from "../../shell/toasts";
import { count } from "../../shell/words";
import { openVault } from "./extras";
import type { Geometry } from "./geometry";
import { noteGiftSent } from "./secret/sealed";
import type { Advice, BattleRoom, BattleView, Cell, Tank } from "./state";

export interface Pilot {
  address: Address;
  tank: Tank;
  alive: boolean;
  isPaused: boolean;
  /** Public and sealed together, as far as they are known. */
  points: number;
  knowsItsPoints: boolean;
  advice: NonNullable<Advice["tank"]>;
  /** By cell, the way to each that it can afford, the nearest first. */
  paths: Map<string, Cell[]>;
  /** The tanks that could hit it there. */
  threatsTo: (cell: Cell) => Address[];
  /** For an action that takes so many points. Once it is known to be legal, what is missing is unsealed. */
  paying: (points: number) => Terms;
  /** With no target, a bluff. */
  giveInSecret: (target: Address | null, points: number) => Promise<boolean>;
}

export function usePilot(
  room: BattleRoom,
  view: BattleView,
  shape: Geometry,
  sealed: number | null,
): Pilot | null {
  const [player, advice] = [me.value, room.advice.value?.tank];
  const tank = player ? view.tanks[player.address] : undefined;
  const points = (tank?.points ?? 0) + (sealed ?? 0);
  const steps = tank?.hearts && advice && !view.paused_until ? Math.min(points, advice.most_steps) : 0;
  const cells = Object.values(view.tanks).map(({ at }) => at);
  const paths = useMemo(() => shape.paths(tank?.at ?? [0, 0], cells, steps), [cells.join(), steps]);
  if (!player || !tank || !advice || view.phase !== "playing") return null;

  const foes = view.seats.filter(
    (other) => view.tanks[other].hearts && other !== player.address && !advice.allies.includes(other),
  );
  const threatsTo = (cell: Cell) =>
    foes.filter((foe) => shape.distance(view.tanks[foe].at, cell) <= view.tanks[foe].range);
  const paying = (price: number) => ({
    async first() {
      if (price > points) throw new Refused(`That takes ${count(price, "point")}, and you have ${points}.`);
      if (price > tank.points)
        await (await openVault(player, room)).transfer({ withdraw: price - tank.points });
    },
  });
  // No plan is asked for, since that would tell the arcade of the gift.
  const giveInSecret = (target: Address | null, amount: number) =>
    room.perform({ do: "give" }, async () => {
      const wish = room.wishFor(player, { do: "give", target, points: amount });
      const earlier = await room.resume(player, wish);
      if (earlier) return earlier;
      const deposit = Math.max(0, tank.points - advice.promised); // A trade needs its points in the open.
      if (amount > deposit + (sealed ?? 0))
        throw new Refused("Your open offers promise those points. Withdraw one first.");
      const slots = advice.in_range.filter((other) => view.tanks[other].hearts);
      const receipt = await (await openVault(player, room)).transfer({
        deposit,
        slots,
        to: target,
        amount,
        wish,
      });
      tell(noteGiftSent(room, target, amount, Number(receipt.blockNumber)));
      return receipt;
    });
  const { address } = player;
  return {
    address,
    tank,
    alive: tank.hearts > 0,
    isPaused: view.paused_until !== null,
    points,
    knowsItsPoints: sealed !== null,
    advice,
    paths,
    threatsTo,
    paying,
    giveInSecret,
  };
}

/** A tank's points as this player knows them. A + means that it may hold sealed ones too. */
export function pointsShown(view: BattleView, pilot: Pilot | null, player: string) {
  if (player === pilot?.address && pilot.knowsItsPoints) return String(pilot.points);
  return `${view.tanks[player].points}${view.pool ? "+" : ""}`;
}
