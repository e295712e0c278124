/** This tab's end of the browser's one stream. */

import { effect, signal } from "@preact/signals";
import { reloadIfReplaced, setClock, stopClock } from "../arcade";
import type { Part } from "../generated";
import { me } from "../player";
import { isVisible } from "../visible";
import { serve } from "./hub";
import type { News } from "./news";

export const isLive = signal(true);
/** What the player's rooms owe them and ask of them. Rooms that do neither may be left out. */
export const parts = signal<Part[]>([]);

/** Rises when the host does something at the desk, which may change names, talk or the notice. */
export const hostsActs = signal(0);

/** Changes when a teacher starts, pauses or resumes a round. */
export const teachersActs = signal(0);

/** Why the arcade cannot reach its chain, if it cannot. */
export const chainTrouble = signal<string | null>(null);

let lastOrder: number | undefined;
const followed = signal<string[]>([]);
const listeners = new Set<(news: News) => void>();

/** Each of these two goes on until the function that it returns is called. */
export function listen(listener: (news: News) => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function follow(topic: string) {
  followed.value = [...followed.peek(), topic];
  return () => {
    followed.value = followed.peek().toSpliced(followed.peek().indexOf(topic), 1);
  };
}

/** For a recording, which has no stream. */
export function whenFollowed(answer: (topic: string) => void) {
  followed.subscribe((topics) => topics.map(answer));
}

export function tell(news: News) {
  if (news.kind === "clock") {
    stopClock(news.is_stopped ? news.clock : null);
    setClock(news.clock);
    teachersActs.value = news.lessons;
    chainTrouble.value = news.trouble;
    if (news.orders !== (lastOrder ?? news.orders)) hostsActs.value += 1;
    lastOrder = news.orders;
  }
  if (news.kind === "parts") parts.value = news.parts;
  if (news.kind === "live") {
    if (news.live && !isLive.value) reloadIfReplaced().catch(() => {});
    isLive.value = news.live;
  }
  for (const listener of listeners) listener(news);
}

function ownHub() {
  const { port1, port2 } = new MessageChannel();
  serve(port1);
  return port2;
}

export function startStream() {
  const hub = signal<MessagePort>();
  if ("SharedWorker" in globalThis) {
    const worker = new SharedWorker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => (hub.value = ownHub());
    hub.value = worker.port;
  } else {
    hub.value = ownHub();
  }
  const sayWhatIsWanted = () => {
    const port = hub.value as MessagePort;
    port.onmessage = ({ data }) => tell(data);
    port.postMessage({ rooms: followed.value, player: me.value?.address ?? null });
  };
  effect(sayWhatIsWanted);
  isVisible.subscribe((visible) => visible && sayWhatIsWanted()); // A phone may have slept.
  addEventListener("online", sayWhatIsWanted);
  addEventListener("pageshow", (event) => event.persisted && sayWhatIsWanted());
  addEventListener("pagehide", () => hub.value?.postMessage(null));
}
