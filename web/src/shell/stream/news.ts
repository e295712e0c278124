/** What a tab and the browser's one stream say to each other. */
import type { ClockEvent, Note, Part, ToldEvent } from "../generated";

export interface Wants {
  rooms: string[];
  player: string | null;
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
  | ({ kind: "clock" } & ClockEvent)
  | { kind: "missing"; topic: string }
  | { kind: "names"; names: Record<string, string> }
  | ({ kind: "told" } & ToldEvent)
  | { kind: "preferences" }
  | { kind: "parts"; parts: Part[] }
  /** Only one tab is told of each, so that it is done once. */
  | { kind: "duty"; part: Part };
