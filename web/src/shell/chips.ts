/** The player's chips: the balance, the daily top-up, and approvals. */
import { signal } from "@preact/signals";
import { maxUint256 } from "viem";
import { Refused } from "./api";
import { arcade } from "./arcade";
import { read, send } from "./chain";
import { type Contract, token } from "./contracts";
import type { Player } from "./player";
import { count, number } from "./words";

const ALREADY_TOPPED_UP = 9;

export const chips = signal<number | null>(null);

export async function countChips(player: Player): Promise<number> {
  const units = await read<bigint>({ contract: token(), name: "balanceOf", args: { arg0: player.address } });
  chips.value = Number(units / BigInt(arcade.deployment.chip));
  return chips.value;
}

export async function topUp(player: Player): Promise<number> {
  if (arcade.policy.gas_is_free) {
    await send(player.signer, { contract: token(), name: "top_up" }).catch((error) => {
      if (error.code !== ALREADY_TOPPED_UP) throw error;
    });
  }
  return countChips(player);
}

/** Makes sure that the player has the chips, and that the contract may take them. */
export async function prepareToPay(player: Player, contract: Contract, cost: number) {
  if (cost <= 0) return;
  if ((await countChips(player)) < cost) {
    const held = await topUp(player);
    if (held < cost) throw new Refused(`That takes ${count(cost, "chip")}, and you have ${number(held)}.`);
  }
  const spender = contract.address;
  const args = { arg0: player.address, arg1: spender, spender, amount: maxUint256 };
  const allowed = await read<bigint>({ contract: token(), name: "allowance", args });
  if (allowed < BigInt(cost) * BigInt(arcade.deployment.chip)) {
    if (player.owner) throw new Refused("Start a session that may spend that many chips.");
    await send(player.signer, { contract: token(), name: "approve", args });
  }
}
