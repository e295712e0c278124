/** Players' names. They are always text, whatever they hold. */
import { signal } from "@preact/signals";
import { zeroAddress } from "viem";
import { me } from "../player";

export type Names = Record<string, string>;

const BOT = " (bot)";
const ADDRESS = /(0x[0-9a-fA-F]{40})/;
const names = signal<Names>({});

export function learnNames(more: Names) {
  if (Object.entries(more).some(([address, name]) => names.peek()[address] !== name)) {
    names.value = { ...names.peek(), ...more };
  }
}

export const isBot = (address: string) => names.value[address]?.endsWith(BOT) ?? false;

export function nameOf(address: string): string {
  if (address === zeroAddress) return "nobody";
  if (address === me.value?.address) return me.value.name;
  const name = names.value[address] ?? `Player ${address.slice(-4)}`;
  return isBot(address) ? name.slice(0, -BOT.length) : name;
}

export const withNames = (text: string) => text.replace(new RegExp(ADDRESS, "g"), nameOf);

export function Name({ of }: { of: string }) {
  return (
    <span class={of === me.value?.address ? "name mine" : "name"}>
      <bdi>{nameOf(of)}</bdi>
      {isBot(of) && <small>bot</small>}
    </span>
  );
}

/** A sentence from the rules, with a name for each address. */
export function Sentence({ text }: { text: string }) {
  return <>{text.split(ADDRESS).map((part, n) => (n % 2 ? <Name key={n} of={part} /> : part))}</>;
}
