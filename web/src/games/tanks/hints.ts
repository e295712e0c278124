/** What a newcomer is told next, in their first game. */
import type { Address } from "viem";
import type { Pilot } from "./pilot";
import type { BattleView, Cell } from "./state";

interface Situation {
  target: Address | null;
  cell: Cell | null;
  offers: number;
}

export function hintFor(
  view: BattleView,
  pilot: Pilot | null,
  { target, cell, offers }: Situation,
): string | null | undefined {
  if (view.phase === "cancelled") return undefined;
  if (view.phase === "over") return null;
  if (!pilot) return "The last tank alive wins. You will need a friend to get there.";
  if (pilot.isPaused) return "Nothing can happen to you in a pause. It is a good time to talk.";
  if (!pilot.alive)
    return `The dead vote on who misses a point.${view.may_revive ? " A gift of a heart revives you." : ""}`;
  if (target && target !== pilot.address)
    return "A shot takes a ♥. A pact stops shots both ways. Gifts buy friends.";
  if (cell) return "Each step takes a point ◆. A red cell is in somebody's range.";
  if (offers) return "You have an offer. Accept or decline it in the Treaties tab.";
  if (pilot.points === 0) return "You get a point ◆ each epoch. Talk and treaties are free meanwhile.";
  if (view.cease_fire_ends) return "Yours is the framed tank. Nobody can shoot yet, so take up a position.";
  return "You can shoot any tank inside your white line. Tap one.";
}
