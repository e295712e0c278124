/** The player's own tank: what it has, where it can go, and how its orders are sent. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import type { Args } from "../../shell/abi";
import { contractOf } from "../../shell/contracts";
import type { Action } from "../../shell/plan";
import { me, type Player } from "../../shell/player";
import { nameOf } from "../../shell/ui/Name";
import { complain, tell } from "../../shell/ui/Toasts";
import { count, listing } from "../../shell/words";
import type { Advice, BattleRoom, BattleView, Cell, Tank } from "./state";

/** As in orders.vy. */
const [MOVE, SHOOT] = [0, 1];

export interface Route {
  at: Cell;
  path: Cell[];
  threats: Address[];
}

export interface Pilot {
  address: Address;
  tank: Tank;
  alive: boolean;
  /** Public and sealed together. */
  points: number;
  advice: NonNullable<Advice["tank"]>;
  routes: Map<string, Route>;
  /** `price` is in points. In a secret game, what is missing is unsealed first. */
  order: (action: Action, price?: number, derived?: Args) => Promise<boolean>;
  /** In one transaction, so nobody can answer between the two. */
  walkAndShoot: (path: Cell[], target: Address, shots: number) => Promise<boolean>;
  /** With no target, a bluff. */
  givePoints: (target: Address | null, points: number) => Promise<boolean>;
}

/** The cryptography is loaded only for a secret game. */
export const openVault = async (player: Player, room: BattleRoom) =>
  new (await import("./secret/vault")).Vault(player, room.id, contractOf(room.edition, "Vault"));

export function usePilot(room: BattleRoom, view: BattleView): Pilot | null {
  const player = me.value;
  const advice = room.step.value === null ? room.advice.value?.tank : null;
  const tank = player ? view.tanks[player.address] : undefined;
  const sealed = useSealedPoints(room, view, tank ? player : null);
  const busy = room.pending.value !== null;
  useEffect(() => {
    if (!advice?.holds_loot || busy) return;
    const surrender = () =>
      room.perform({ do: "surrender" }, async (owner) =>
        (await openVault(owner, room)).surrender(advice.heir),
      );
    const timer = setTimeout(surrender, 1000);
    return () => clearTimeout(timer);
  }, [advice?.holds_loot, advice?.heir, busy]);
  if (!player || !tank || !advice || view.phase !== "playing") return null;

  const points = tank.points + sealed;
  const routes = new Map<string, Route>();
  for (const { at, from, threats } of advice.cells) {
    const path = from ? [...(routes.get(from.join())?.path ?? []), at] : null;
    if (!path) continue;
    if (path.length > points) break;
    routes.set(at.join(), { at, path, threats: threats.map((seat) => view.seats[seat]) });
  }
  const order: Pilot["order"] = (action, price = 0, derived = {}) =>
    room.perform(action, async () => {
      const missing = Math.min(price - tank.points, sealed);
      if (missing > 0) await (await openVault(player, room)).transfer({ withdraw: missing });
      return room.carryOut(player, action, { derived });
    });
  const walkAndShoot: Pilot["walkAndShoot"] = (path, target, shots) => {
    const actions = [
      { do: "move", path },
      { do: "shoot", target, shots },
    ];
    const orders = [
      { verb: MOVE, amount: path.length },
      { verb: SHOOT, target, amount: shots },
    ];
    return order({ do: "act-together", actions }, path.length + shots, { orders, steps: path });
  };
  const givePoints: Pilot["givePoints"] = (target, amount) => {
    if (!view.settings.secret) return order({ do: "give", target, points: amount, hearts: 0 });
    // No plan is asked for, since that would tell the arcade of the gift.
    return room.perform({ do: "give" }, async () => {
      const slots = advice.in_range.filter((other) => view.tanks[other].hearts);
      const vault = await openVault(player, room);
      const receipt = await vault.transfer({ deposit: tank.points, slots, to: target, amount });
      tell(
        target
          ? `You gave ${nameOf(target)} ${count(amount, "point")}, in secret.`
          : "You gave nothing. It looked like a gift.",
      );
      return receipt;
    });
  };
  return {
    address: player.address,
    tank,
    alive: tank.hearts > 0,
    points,
    advice,
    routes,
    order,
    walkAndShoot,
    givePoints,
  };
}

/** Worked out here from the chain, so the arcade never learns it. */
function useSealedPoints(room: BattleRoom, view: BattleView, player: Player | null): number {
  const [sealed, setSealed] = useState(0);
  const notes = room.notes.value.filter((note) => note.kind.endsWith("sealed"));
  const last = useRef<{ sealed: number; note: number }>(null);
  useEffect(() => {
    if (!player || !view.settings.secret) return;
    let wanted = true;
    const read = async () => {
      const now = await (await openVault(player, room)).balance();
      if (!wanted) return;
      const since = notes.filter((note) => note.number > (last.current?.note ?? Infinity));
      const givers = since
        .map((note) => note.data)
        .filter((data) => (data?.slots as Address[])?.includes(player.address));
      const gained = now - (last.current?.sealed ?? now);
      if (gained > 0 && givers.length && givers.length === since.length) {
        tell(
          `${listing(givers.map((data) => nameOf(data?.player as Address)))} gave you ${count(gained, "point")}, in secret.`,
        );
      }
      last.current = { sealed: now, note: notes.at(-1)?.number ?? 0 };
      setSealed(now);
    };
    read().catch(complain);
    return () => {
      wanted = false;
    };
  }, [player?.address, view.pool, notes.at(-1)?.number]);
  return sealed;
}
