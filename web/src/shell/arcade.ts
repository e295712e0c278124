/** What this arcade is, and what time it is on its chain. */
import { computed, signal } from "@preact/signals";
import type { Address } from "viem";
import { api } from "./api";

/** A setting, or a field of an action. */
export interface Field {
  name: string;
  help: string;
  shape: "list" | "switch" | "number" | "player" | "text";
  choices: string[];
  is_time: boolean;
  holds_players: boolean;
  required: boolean;
  since_edition: number;
}

export interface ActionKind {
  verb: string;
  help: string;
  fields: Field[];
  traits: ("joins" | "claims" | "needs_secret" | "automatic")[];
  since_edition: number;
}

interface Game {
  title: string;
  /** What one of its rooms is called. */
  noun: string;
  pitch: string;
  /** The wishes for a quick first game against bots. */
  play_now: Record<string, unknown> | null;
  /** Whether the house keeps its first room open to all. */
  has_house_room: boolean;
  refusals: Record<number, string>;
  actions: ActionKind[];
}

export interface Edition {
  game: string;
  number: number;
  first_id: number;
  /** The first holds the rooms, their chips and the sessions. */
  contracts: Record<string, Address>;
}

export interface Sponsor {
  forwarder: Address;
  /** Those whose signed moves it pays for. */
  contracts: Address[];
  /** Of its latest batch, when this page was loaded. */
  block: number;
}

interface Arcade {
  id: string;
  deployment: {
    chain_id: number;
    contracts: Record<string, Address>;
    editions: Edition[];
    chip: string;
    play_token: boolean;
  };
  /** Each is explained in chain/policy.py. */
  policy: {
    blocks_are_final: boolean;
    node_may_lag: boolean;
    gas_is_free: boolean;
    moves_are_free: boolean;
    takes_wallets: boolean;
    has_house: boolean;
    sign_in: "name" | "wallet";
  };
  sponsor: Sponsor | null;
  /** It changes when the host restores a backup. */
  copy: string;
  games: string[];
  catalogue: Record<string, Game>;
  /** Games that have rooms here, and are not installed now. */
  left_out: string[];
  bots: boolean;
  public_url: string | null;
  invite: string | null;
  /** The path at which a wallet, which has no cookie, reaches the chain. */
  rpc_for_wallets: string;
  keeper: Address | null;
  notice: string;
  /** The label of each kind of notice that a player can turn off. */
  notices: string[];
  /** The chat in which players can be mentioned. */
  mentions: "Discord" | "Slack" | null;
  version: string;
  clock: number;
}

export let arcade: Arcade;

export async function openArcade() {
  arcade = await api<Arcade>("arcade");
  setClock(arcade.clock);
  setInterval(tick, 200);
}

/** Somebody who is not let in learns only the id, which is enough to find their key and sign with it. */
export async function learnTheId() {
  arcade = { id: (await api<{ deployment: string }>("health")).deployment } as Arcade;
}

/** A new chain, a restored one or a new release can appear at the old address, and what this page holds is then out of date. */
export async function reloadIfReplaced() {
  type Health = {
    deployment: string;
    version: string;
    editions: number;
    is_sponsored: boolean;
    copy: string;
  };
  const health = await api<Health>("health");
  const isSame =
    health.deployment === arcade.id &&
    health.version === arcade.version &&
    health.copy === arcade.copy &&
    health.is_sponsored === Boolean(arcade.sponsor) &&
    health.editions === arcade.deployment.editions.length;
  if (!isSame) location.reload();
}

/** A link that works on other devices too. */
export function linkTo(path: string) {
  const local = ["localhost", "127.0.0.1"].includes(location.hostname);
  const link = new URL(path, (local && arcade.public_url) || location.origin);
  if (arcade.invite) link.searchParams.set("invite", arcade.invite);
  return link.href;
}

/** The chain's time, never the device's. */
export const clock = signal(0);
export const now = computed(() => Math.floor(clock.value));
/** The same, also while a replay holds the clock. */
export const presentTime = () => offset + performance.now() / 1000;
let offset = 0;
let held: number | null = null;

export function setClock(time: number) {
  offset = time - performance.now() / 1000;
  tick();
}

/** A replay holds the clock at its moment. */
export function holdClock(time: number | null) {
  held = time;
  tick();
}

function tick() {
  clock.value = held ?? presentTime();
}
