/** How far a player has read in a room: in each channel of its talk, and in its story. It follows them to any device. */
import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { findRecords, me, type Player, publish } from "../player";
import { recall, remember } from "../storage";
import { listen } from "../stream/tab";

type Marks = Record<string, number>;

/** A busy channel must not cost a record for each message. */
const BETWEEN_SAVES_MS = 3000;

function highest(one: Marks, other: Marks): Marks {
  const names = Object.keys({ ...one, ...other });
  return Object.fromEntries(names.map((name) => [name, Math.max(one[name] ?? 0, other[name] ?? 0)]));
}

export class ReadMarks {
  readonly marks = signal<Marks>({});
  /** Whether the marks from the player's other devices have come. */
  readonly areKnown = signal(false);
  private readonly storedAs: string;
  private saved: Marks = {};
  private savedAt = -Infinity;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly topic: string,
    private readonly player: Player | null,
  ) {
    this.storedAs = `read/${topic}/${player?.address}`;
    this.marks.value = recall(this.storedAs, {});
    this.areKnown.value = player === null;
  }

  raise(more: Marks) {
    this.marks.value = highest(recall(this.storedAs, this.marks.peek()), more);
    remember(this.storedAs, this.marks.peek());
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), this.savedAt + BETWEEN_SAVES_MS - performance.now());
  }

  /** Follows the player's other devices until the function that it returns is called. */
  open() {
    const load = () => this.load().catch(() => {});
    const saveIfHidden = () => document.hidden && this.save();
    const unlisten = listen(
      (news) => (news.kind === "preferences" || (news.kind === "live" && news.live)) && load(),
    );
    document.addEventListener("visibilitychange", saveIfHidden);
    load().then(() => (this.areKnown.value = true));
    return () => {
      unlisten();
      document.removeEventListener("visibilitychange", saveIfHidden);
      this.save();
    };
  }

  private async load() {
    if (!this.player) return;
    const [record] = await findRecords(this.topic, "read", this.player.address);
    this.saved = record ? JSON.parse(record.body) : {};
    this.raise(this.saved);
  }

  private save() {
    clearTimeout(this.timer);
    const marks = this.marks.peek();
    const isAhead = Object.keys(marks).some((name) => marks[name] > (this.saved[name] ?? 0));
    if (!this.player || !isAhead || !this.areKnown.peek()) return;
    [this.saved, this.savedAt] = [marks, performance.now()];
    publish(this.player, this.topic, "read", JSON.stringify(marks)).catch(() => {});
  }
}

export function useReadMarks(topic: string) {
  const marks = useMemo(() => new ReadMarks(topic, me.peek()), [topic, me.value?.address]);
  useEffect(() => marks.open(), [marks]);
  return marks;
}
