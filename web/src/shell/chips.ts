/** The player's chips: the balance, the daily top-up, and approvals. */
import { signal } from "@preact/signals";
import { maxUint256 } from "viem";
import { Offline, Refused, sleep } from "./api";
import { arcade, presentTime } from "./arcade";
import { read, send } from "./chain";
import { type Contract, token } from "./contracts";
import type { Player } from "./player";
import { count, number, span } from "./words";

const RETRY_SECONDS = 3;

/** Null while it is not known. */
export const chips = signal<number | null>(null);
/** With a play token: when the player may next top up, and to how many chips. */
export const ration = signal<{ from: number; chips: number } | null>(null);

const inChips = (units: bigint) => Number(units / BigInt(arcade.deployment.chip));
const askToken = (name: string, player?: Player) =>
  read<bigint>({ contract: token(), name, args: { arg0: player?.address } });

let latestCount = 0;

export async function countChips(player: Player): Promise<number> {
  const thisCount = ++latestCount;
  const held = inChips(await askToken("balanceOf", player));
  if (thisCount === latestCount) chips.value = held;
  return held;
}

/** Goes on trying until the figure is known. */
export async function recount(player: Player) {
  try {
    await countChips(player);
  } catch {
    chips.value = null;
    await sleep(RETRY_SECONDS);
    if (chips.value === null) await recount(player);
  }
}

async function readRation(player: Player) {
  const [from, units] = await Promise.all([askToken("next_top_up", player), askToken("RATION")]);
  ration.value = { from: Number(from), chips: inChips(units) };
  return ration.value;
}

let opening: Promise<void> = Promise.resolve();

/** A newcomer's first chips come by themselves. Later ones are taken by choice, since they come once a day. */
export function openPurse(player: Player) {
  const open = async () => {
    if (!player.owner && !player.seat && (await readRation(player)).from === 0) await topUp(player);
  };
  const openOrRetry = (): Promise<void> =>
    open().catch((error) => (error instanceof Offline ? sleep(RETRY_SECONDS).then(openOrRetry) : undefined));
  chips.value = null;
  opening = openOrRetry().then(() => recount(player));
}

export async function topUp(player: Player) {
  await send(player.signer, { contract: token(), name: "top_up" });
  await readRation(player);
  await recount(player);
}

export function whenMoreCome(): string {
  if (!ration.value) return "";
  const [wait, full] = [ration.value.from - presentTime(), number(ration.value.chips)];
  if ((chips.value ?? 0) >= ration.value.chips && wait <= 0) return "";
  if (wait > 0) return `You can top up to ${full} in ${span(Math.ceil(wait / 60) * 60)}.`;
  return `Tap your chips, at the top, to top up to ${full}.`;
}

/** Null unless the player is known to have too few. */
export function shortOf(cost: number, held = chips.value): string | null {
  if (held === null || held >= cost) return null;
  return `That takes ${count(cost, "chip")}, and you have ${number(held)}. ${whenMoreCome()}`.trim();
}

/** Makes sure that the player has the chips, and that the contract may take them. */
export async function prepareToPay(player: Player, contract: Contract, cost: number) {
  if (cost <= 0) return;
  if (player.seat) throw new Refused(`That costs chips, and a lent seat cannot spend ${player.name}'s.`);
  await opening;
  const shortage = shortOf(cost, await countChips(player));
  if (shortage) throw new Refused(shortage);
  const spender = contract.address;
  const args = { arg0: player.address, arg1: spender, spender, amount: maxUint256 };
  const allowed = await read<bigint>({ contract: token(), name: "allowance", args });
  if (allowed < BigInt(cost) * BigInt(arcade.deployment.chip)) {
    if (player.owner) throw new Refused("Start a session that may spend that many chips.");
    await send(player.signer, { contract: token(), name: "approve", args });
  }
}
