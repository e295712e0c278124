/** Telling the player what happens to them, in any room, whatever screen is showing. */
import { recount } from "./chips";
import { roomName } from "./duties";
import type { Note, ToldEvent } from "./generated";
import { me } from "./player";
import { listen } from "./stream/tab";
import { tell } from "./toasts";

/** The lines of one move come one after another, and are told together. */
const GATHER_MS = 60;

/** The room that is open, and the kinds of line that its screen now shows by itself. */
export const onScreen = { topic: "", shows: [] as string[] };

let gathered: ToldEvent[] = [];

/** Whether somebody else, or the clock, did that to the player. */
export function isNews({ concerns, by }: Note) {
  const player = me.peek()?.address;
  return player !== undefined && concerns.includes(player) && by !== player;
}

export const inSentences = (notes: Note[]) => notes.map(({ text }) => `${text}.`).join(" ");

export function followNews() {
  listen((news) => {
    const player = me.peek();
    if (!player) return;
    if (news.kind === "live" && news.live) recount(player);
    if (news.kind !== "told") return;
    if (player.address in news.note.chips) recount(player);
    if (isNews(news.note) && gathered.push(news) === 1) setTimeout(tellWhatHasGathered, GATHER_MS);
  });
}

function tellWhatHasGathered() {
  const byRoom = new Map<string, ToldEvent[]>();
  for (const told of gathered) {
    const topic = `${told.game}/${told.id}`;
    byRoom.set(topic, [...(byRoom.get(topic) ?? []), told]);
  }
  gathered = [];
  if (document.hidden) return; // The room, or the list of rooms, has them for when the player is back.
  for (const [topic, events] of byRoom) {
    const notes = inBrief(events.map(({ note }) => note));
    if (topic !== onScreen.topic) tell(`${roomName(events[0])}: ${inSentences(notes)}`);
    else tell(inSentences(notes.filter(({ kind }) => !onScreen.shows.includes(kind))));
  }
}

/** Of many lines, only the headlines. The story has the rest. */
function inBrief(notes: Note[]) {
  const headlines = notes.filter(({ headline }) => headline);
  return notes.length > 2 && headlines.length > 0 ? headlines : notes;
}
