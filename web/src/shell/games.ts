/**
 * Each folder under games/ has a game's art for the lobby, and its pages, which load on demand.
 * A game from another package has the plain page: its own script would share an origin with players' keys.
 */
import type { ComponentType } from "preact";
import type { Args } from "./abi";
import { PlainArt } from "./plain/PlainArt";
import type { Player } from "./player";
import type { Room } from "./room/room";

export interface Pages {
  New: ComponentType<{ game: string }>;
  Play: ComponentType<{ game: string; id: number }>;
}

/** What a game's page does that needs no screen. Each is optional. */
export interface Extras {
  /** By verb: sends what only this player can, such as a reveal. */
  duties?: Record<string, (room: Room, player: Player) => Promise<unknown>>;
  beforeOpening?: (settings: Args) => void;
  afterOpening?: (room: Room, player: Player, settings: Args) => Promise<unknown>;
  /** Arguments of the call that takes a seat, which the arcade cannot know. */
  secretsToJoin?: (room: Room, player: Player, settings: Args) => Promise<Args>;
}

const extras = import.meta.glob<Extras>("../games/*/extras.ts");
const arts = import.meta.glob<ComponentType>("../games/*/Art.tsx", { eager: true, import: "Art" });
const pages = import.meta.glob<Pages>("../games/*/pages.ts");

export const artOf = (game: string) => arts[`../games/${game}/Art.tsx`] ?? PlainArt;

export function pagesOf(game: string): Promise<Pages> {
  const own = pages[`../games/${game}/pages.ts`];
  return own ? own() : import("./plain/pages");
}

export const extrasOf = async (game: string): Promise<Extras> =>
  extras[`../games/${game}/extras.ts`]?.() ?? {};
