import { signal } from "@preact/signals";

/** Of the room that is showing, if its creator gave it one. */
export const roomTitle = signal("");
