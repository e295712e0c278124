/** One player's connection to the arcade. It comes back by itself, and polls when a proxy holds the stream back. */
import { immutableJSONPatch, type JSONPatchDocument } from "immutable-json-patch";
import type { ClockEvent, MissingEvent, Named, Part, RoomEvent, ToldEvent } from "../generated";
import type { News, RoomNews, Wants } from "./news";

/** The arcade sends its clock at once and then every five seconds. */
const FIRST_WORD_MS = 4000;
const SILENCE_MS = 12_000;
const RETRY_MS = 1500;
const POLL_FOR_MS = 300_000;
const DUTY_AGAIN_MS = 5000;
const NOTES_KEPT = 200;
const MOST_ROOMS = 32;

export class Line {
  readonly tabs = new Map<MessagePort, Wants>();
  private rooms = new Map<string, RoomNews & { id: string }>();
  private parts = new Map<string, Part>();
  private source?: EventSource;
  private timer?: ReturnType<typeof setTimeout>;
  private pollsUntil = 0;
  private dutiesGiven = 0;
  private readonly reminder = setInterval(() => this.remind(), DUTY_AGAIN_MS);

  constructor(private readonly player: string | null) {}

  /** Several tabs often change their wants together. */
  reconnectSoon() {
    this.reconnectIn(20);
  }

  close() {
    this.source?.close();
    clearTimeout(this.timer);
    clearInterval(this.reminder);
  }

  private reconnectIn(ms: number) {
    this.source?.close();
    this.after(ms, () => this.connect());
  }

  private after(ms: number, then: () => void) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }

  private connect() {
    const isPolling = Date.now() < this.pollsUntil;
    const source = new EventSource(`/api/events?${this.query(isPolling)}`);
    this.source = source;
    let hasHeard = false;
    const on = <T>(name: string, hear: (data: T) => void) =>
      source.addEventListener(name, (event) => {
        if (!hasHeard) this.begin();
        hasHeard = true;
        this.after(SILENCE_MS, () => this.lose());
        hear(JSON.parse(event.data));
      });
    on<ClockEvent>("clock", (data) => this.tell({ kind: "clock", ...data }));
    on<RoomEvent>("room", (event) => this.hearOfRoom(event));
    on<MissingEvent>("missing", ({ room }) => this.tell({ kind: "missing", topic: room }));
    on<Part>("yours", (part) => this.hearOfPart(part));
    on<Named>("names", ({ names }) => this.tell({ kind: "names", names }));
    on<ToldEvent>("told", (data) => this.tell({ kind: "told", ...data }));
    on("preferences", () => this.tell({ kind: "preferences" }));
    source.onerror = () => (isPolling && hasHeard ? this.reconnectIn(RETRY_MS) : this.lose());
    if (isPolling) this.after(SILENCE_MS, () => this.lose());
    else this.after(FIRST_WORD_MS, () => this.startPolling());
  }

  private query(isPolling: boolean) {
    const topics = [...new Set([...this.tabs.values()].flatMap((wants) => wants.rooms))].slice(-MOST_ROOMS);
    this.rooms = new Map([...this.rooms].filter(([topic]) => topics.includes(topic)));
    const places = topics.map((topic) => `${topic}@${this.rooms.get(topic)?.id ?? ""}`);
    const query = new URLSearchParams({ rooms: places.join(), once: String(isPolling) });
    if (this.player) query.set("player", this.player);
    return query;
  }

  private begin() {
    this.parts.clear();
    this.tell({ kind: "live", live: true });
    // Those that still stand follow at once.
    setTimeout(() => this.tell({ kind: "parts", parts: [...this.parts.values()] }), 300);
  }

  private lose() {
    this.tell({ kind: "live", live: false });
    this.reconnectIn(RETRY_MS);
  }

  private startPolling() {
    this.pollsUntil = Date.now() + POLL_FOR_MS;
    this.reconnectSoon();
  }

  private hearOfRoom({ room: topic, id, names, ...event }: RoomEvent) {
    const held = this.rooms.get(topic);
    const before = event.state ?? held?.state;
    if (!before) return;
    const state = immutableJSONPatch<RoomNews["state"]>(before, (event.changes ?? []) as JSONPatchDocument);
    const notes = [...(event.whole ? [] : (held?.notes ?? [])), ...event.notes].slice(-NOTES_KEPT);
    const news = {
      kind: "room" as const,
      topic,
      id,
      state,
      notes,
      names,
      advice: event.advice ?? held?.advice,
    };
    this.rooms.set(topic, news);
    for (const [tab, wants] of this.tabs) {
      if (wants.rooms.includes(topic)) tab.postMessage(news);
    }
  }

  private hearOfPart(part: Part) {
    this.parts.set(`${part.game}/${part.id}`, part);
    this.tell({ kind: "parts", parts: [...this.parts.values()] });
    this.giveDuty(part);
  }

  /** A tab may be frozen or gone, so each reminder goes to the next one. */
  private remind() {
    this.dutiesGiven += 1;
    for (const part of this.parts.values()) this.giveDuty(part);
  }

  private giveDuty(part: Part) {
    const tabs = [...this.tabs.keys()];
    if (part.owed || part.due.length)
      tabs[this.dutiesGiven % tabs.length]?.postMessage({ kind: "duty", part });
  }

  private tell(news: News) {
    for (const tab of this.tabs.keys()) tab.postMessage(news);
  }
}
