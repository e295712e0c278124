/** What a tab and the browser's one stream say to each other. */

export interface Wants {
  rooms: string[];
  player: string | null;
}

export interface Note {
  number: number;
  step: number;
  time: number;
  kind: string;
  text: string;
  data: Record<string, unknown> | null;
}

/** What one room owes the player and asks of them. */
export interface Part {
  game: string;
  id: number;
  owed: number;
  owed_for: string[];
  awaited: boolean;
  offers: string[];
  /** The verbs that only this player can send, and that the room is waiting for. */
  due: string[];
}

export interface RoomNews {
  kind: "room";
  topic: string;
  state: { clock: number };
  notes: Note[];
  advice: unknown;
  names: Record<string, string>;
}

export type News =
  | RoomNews
  | { kind: "live"; live: boolean }
  | { kind: "clock"; clock: number; orders: number; trouble: string | null }
  | { kind: "missing"; topic: string }
  | { kind: "names"; names: Record<string, string> }
  | { kind: "preferences" }
  | { kind: "parts"; parts: Part[] }
  /** Only one tab is told of each, so that it is done once. */
  | { kind: "duty"; part: Part };
