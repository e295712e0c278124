/** Each folder under games/ is a game: a small card for the lobby, and pages that load on demand. */
import type { ComponentType } from "preact";

export interface Card {
  title: string;
  noun: string;
  /** The one that holds its rooms, its chips and its sessions. */
  contract: string;
  pitch: string;
  Art: ComponentType;
}

export interface Pages {
  New: ComponentType;
  Play: ComponentType<{ id: number }>;
}

const cards = import.meta.glob<Card>("../games/*/card.tsx", { eager: true, import: "card" });
const pages = import.meta.glob<Pages>("../games/*/pages.ts");

export const cardOf = (game: string): Card => cards[`../games/${game}/card.tsx`];
export const pagesOf = (game: string) => pages[`../games/${game}/pages.ts`]();
