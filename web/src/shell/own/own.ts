/**
 * What the page remembers for its player, such as drafts, mutes and hints.
 * It follows them to any device, sealed, and the next player on this device never sees it.
 */
import { signal } from "@preact/signals";
import { me, type Player } from "../player";
import { recall, remember } from "../storage";
import { listen } from "../stream/tab";
import { takeOverWhatTheBrowserKept } from "./earlier";

/** By name: when each value was last changed, and the value. */
export type Entries = Record<string, [number, unknown]>;

const SAVE_AFTER_MS = 2000;
const entries = signal<Entries>({});
let timer: ReturnType<typeof setTimeout> | undefined;

/** A friend in a lent seat keeps their own. */
function storedAs(player: Player | null) {
  if (!player) return "own/watcher";
  return `own/${player.seat ? player.signer.address : player.address}`;
}

export const own = <T>(name: string, otherwise: T) => (entries.value[name]?.[1] ?? otherwise) as T;

export function keepOwn(name: string, value: unknown) {
  store(me.peek(), { ...entries.peek(), [name]: [Date.now(), value] });
  exchangeIn(SAVE_AFTER_MS);
}

export const ownSwitch = (name: string, initial: boolean) => ({
  isOn: () => own(name, initial),
  set: (on: boolean) => keepOwn(name, on),
});

export const mutedPlayers = () => own<string[]>("muted", []);

export function followOwnState() {
  const load = () => {
    entries.value = recall(storedAs(me.peek()), {});
  };
  me.subscribe((player) => {
    if (player && !player.seat) {
      const earlier = takeOverWhatTheBrowserKept(player.address);
      store(player, { ...earlier, ...recall<Entries>(storedAs(player), {}) });
    }
    load();
    exchangeIn(0);
  });
  addEventListener("storage", load);
  document.addEventListener("visibilitychange", () => document.hidden && timer && exchangeIn(0));
  listen((news) => (news.kind === "preferences" || (news.kind === "live" && news.live)) && exchangeIn(0));
}

/** Brings this device and the arcade's sealed copy up to date with each other. */
export async function exchangeNow() {
  clearTimeout(timer);
  timer = undefined;
  const player = me.peek();
  if (!player || player.seat) return;
  const { fetchEntries, merged, saveIfChanged } = await import("./sealed");
  const theirs = await fetchEntries(player);
  const both = merged(theirs, recall(storedAs(player), {}));
  if (me.peek()?.address !== player.address) return;
  store(player, both);
  await saveIfChanged(player, both, theirs);
}

/** One that fails is made again when the stream comes back. */
function exchangeIn(ms: number) {
  clearTimeout(timer);
  timer = setTimeout(() => exchangeNow().catch(() => {}), ms);
}

function store(player: Player | null, next: Entries) {
  remember(storedAs(player), next);
  if (JSON.stringify(next) !== JSON.stringify(entries.peek())) entries.value = next;
}
