/** What the page knows of a sponsor that does not pay. */

import { signal } from "@preact/signals";
import type { Address, Hex } from "viem";
import { arcade } from "../arcade";
import { contractOf } from "../contracts";
import type { Edition } from "../generated";

export interface Unpaid {
  reason: string;
  /** Otherwise the sponsor has only been slow, and may yet send it. */
  isDeclined: boolean;
  /** It plays the very same move, so that happens once even if the sponsor sends it too. */
  transaction: { to: Address; data: Hex };
  choice: "paid" | "give up" | null;
}

/** The signed move that is waiting for somebody to pay for it. */
export const unpaid = signal<Unpaid | null>(null);

/** From then on, the page sends nothing that the player did not ask for. */
export const hasDeclined = signal(false);

export const isSponsored = (contract: Address) => arcade.sponsor?.contracts.includes(contract) ?? false;

export function isFreeToPlay(edition: Edition) {
  return arcade.policy.gas_is_free || (isSponsored(contractOf(edition).address) && !hasDeclined.value);
}
