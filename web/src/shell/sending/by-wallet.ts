/** A transaction that a wallet has signed and sent. The page knows only its hash. */
import type { Hex } from "viem";
import { Refused } from "../api";
import { type Receipt, rpc } from "../rpc";
import type { SentMove, Stored } from "./outbox";
import type { Answer, Sighting } from "./steps";

export interface StoredHash extends Stored {
  kind: "wallet";
  hash: Hex;
  /** By this device's clock. */
  sentAt: number;
}

/** A wallet can replace its transaction with one that has another hash, so the page gives up in the end. */
const UNTRACEABLE_AFTER_MS = 30 * 60_000;

export class SentByWallet implements SentMove {
  readonly patience = 300;
  readonly isForgottenIfTurnedAway = false;
  receipt: Receipt | null = null;

  constructor(private readonly state: StoredHash) {}

  stored = () => this.state;
  offer = async (): Promise<Answer> => "taken";
  whyNever = async () => new Refused("The chain refused your wallet's transaction.");
  whyInDoubt = () => "Your wallet's transaction is still pending.";

  async look(): Promise<Sighting> {
    this.receipt = await rpc<Receipt | null>("eth_getTransactionReceipt", this.state.hash);
    if (this.receipt) return this.receipt.status === "0x1" ? "played" : "reverted";
    return Date.now() > this.state.sentAt + UNTRACEABLE_AFTER_MS ? "untraceable" : "nothing";
  }
}
