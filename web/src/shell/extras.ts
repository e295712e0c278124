/** What a game's page does that needs no screen. It loads on demand, from games/NAME/extras.ts. */
import type { Hex } from "viem";
import type { Args } from "./abi";
import type { Player } from "./player";
import type { Room } from "./room/room";

/** By verb: sends what only this player can, such as a reveal. */
export type Duties = Record<string, (room: Room, player: Player) => Promise<unknown>>;

interface Extras {
  duties?: Duties;
  /** Those of a player's secrets in a room that a friend needs to play their seat. */
  secretPurposes?: (id: number) => Hex[];
  beforeOpening?: (settings: Args) => void;
  afterOpening?: (room: Room, player: Player, settings: Args) => Promise<unknown>;
  /** Arguments of the call that takes a seat, which the arcade cannot know. */
  secretsToJoin?: (room: Room, player: Player, settings: Args) => Promise<Args>;
}

const extras = import.meta.glob<Extras>("../games/*/extras.ts");

export const extrasOf = async (game: string): Promise<Extras> =>
  extras[`../games/${game}/extras.ts`]?.() ?? {};
