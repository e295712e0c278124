/** Players' names, as far as this page has needed them. */

import { effect, signal } from "@preact/signals";
import { zeroAddress } from "viem";
import { api } from "./api";
import type { Named } from "./generated";
import { me, noteMyName, standInName } from "./player";
import { hostsActs, isLive, listen } from "./stream/tab";

export type Names = Record<string, string>;

export const BOT = " (bot)";
export const ADDRESS = /(0x[0-9a-fA-F]{40})/;
const MOST_AT_ONCE = 100;

const names = signal<Names>({});
const asked = new Set<string>();
let toAsk: string[] = [];

export function learnNames(more: Names) {
  if (Object.entries(more).some(([address, name]) => names.peek()[address] !== name)) {
    names.value = { ...names.peek(), ...more };
  }
  const mine = more[me.peek()?.address ?? ""];
  if (mine) noteMyName(mine);
}

function askFor(address: string) {
  if (asked.has(address)) return;
  asked.add(address);
  toAsk.push(address);
  queueMicrotask(() => {
    const some = toAsk.slice(0, MOST_AT_ONCE);
    toAsk = toAsk.slice(MOST_AT_ONCE);
    if (some.length === 0) return;
    api<Named>(`names?of=${some.join()}`).then(
      (found) => learnNames(found.names),
      () => asked.clear(),
    );
  });
}

export function followNames() {
  listen((news) => "names" in news && learnNames(news.names));
  effect(() => {
    hostsActs.value; // Each of these, and each reconnection, may follow a change of name.
    asked.clear();
    if (isLive.value) for (const address of Object.keys(names.peek())) askFor(address);
  });
  me.subscribe((player) => player && askFor(player.address)); // It may have been changed on another device.
}

export async function findPlayers(like: string): Promise<Names> {
  const found = await api<Named>(`names?${new URLSearchParams({ like })}`);
  learnNames(found.names);
  return found.names;
}

export const isBot = (address: string) => names.value[address]?.endsWith(BOT) ?? false;

export function nameOf(address: string): string {
  if (address === zeroAddress) return "nobody";
  if (address === me.value?.address) return me.value.name;
  if (!(address in names.value)) askFor(address);
  return names.value[address] ?? standInName(address);
}

/** A text with a name for each address. A name is cut short at `longest` letters. */
export function withNames(text: string, longest = Infinity) {
  return text.replace(new RegExp(ADDRESS, "g"), (address) => {
    const letters = [...nameOf(address)];
    return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : nameOf(address);
  });
}
