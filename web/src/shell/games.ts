/**
 * Each folder under games/ has a game's art for the lobby, and its pages, which load on demand.
 * A game from another package has the plain page: its own script would share an origin with players' keys.
 */
import type { ComponentType } from "preact";
import { PlainArt } from "./plain/PlainArt";

export interface Pages {
  New: ComponentType<{ game: string }>;
  Play: ComponentType<{ game: string; id: number }>;
}

const arts = import.meta.glob<ComponentType>("../games/*/Art.tsx", { eager: true, import: "Art" });
const pages = import.meta.glob<Pages>("../games/*/pages.ts");

export const artOf = (game: string) => arts[`../games/${game}/Art.tsx`] ?? PlainArt;

export function pagesOf(game: string): Promise<Pages> {
  const own = pages[`../games/${game}/pages.ts`];
  return own ? own() : import("./plain/pages");
}
