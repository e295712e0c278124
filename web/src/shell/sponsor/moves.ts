/** Sending a key's or a wallet's moves by way of the arcade's sponsor. */

import {
  type Address,
  concatHex,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
  hashTypedData,
  type LocalAccount,
  parseAbi,
  type TypedDataDefinition,
  toHex,
} from "viem";
import { api, isProblem, Offline, Refused, sleep } from "../api";
import { arcade, presentTime } from "../arcade";
import type { Fate, Sponsor } from "../generated";
import { despiteLag, knownBlock, type Receipt, rpc } from "../rpc";
import { deliver, isInDoubt, type SentMove, type Stored, type Wish } from "../sending/outbox";
import type { Answer, Sighting } from "../sending/steps";
import { estimate } from "../sending/transaction";
import { hasDeclined, unpaid } from "./unpaid";

/** A key in this browser, or a wallet. */
export interface MoveSigner {
  address: Address;
  /** Seconds for which a move can be played. A wallet's includes the time to read its pop-up. */
  lifetime: number;
  /** Whether it signs with no pop-up. */
  isSilent?: boolean;
  sign(request: TypedDataDefinition): Promise<Hex>;
}

export interface Unsigned {
  to: Address;
  data: Hex;
  /** The call's first argument, or 0 for a call that is about no room. */
  room: number;
}

type Move = Unsigned & { signer: Address; gas: number; nonce: number; deadline: number };

interface Signed {
  move: Move;
  signature: Hex;
}

interface StoredMove extends Stored, Signed {
  kind: "signed move";
  forwarder: Address;
  /** The latest block when it was signed. */
  since: number;
}

const FORWARDER = parseAbi([
  "struct Move { address signer; address to; uint256 room; bytes data; uint256 gas; uint256 nonce; uint256 deadline; }",
  "function play(Move move, bytes signature)",
  "function create(bytes code)",
  "function account(address signer) view returns (uint256, uint256)",
]);
const MOVE_FIELDS = FORWARDER[0].inputs[0].components;
/** As in refusal.vy. A move that is too late, or whose nonce is used, may have been played already. */
const FOR_THE_CHAIN_TO_SETTLE = [14, 15];
const STALLED_AFTER_MS = 20_000;
const PATIENCE_AFTER_THE_DEADLINE = 60;

const sponsor = () => arcade.sponsor as Sponsor;

export function keyAsMoveSigner(key: LocalAccount): MoveSigner {
  return {
    address: key.address,
    lifetime: 120,
    isSilent: true,
    sign: (request) => key.signTypedData(request),
  };
}

export function play(signer: MoveSigner, call: Unsigned, wish: Wish): Promise<Receipt> {
  return deliver(wish, async () => {
    const { forwarder } = sponsor();
    const since = Math.max(knownBlock, sponsor().block, Number(await rpc<Hex>("eth_blockNumber")));
    const asForwarded = { to: call.to, data: concatHex([call.data, signer.address as Hex]) };
    const needed = await despiteLag(4, () => estimate(forwarder, asForwarded));
    const move = {
      ...call,
      signer: signer.address,
      // The margin covers a move that grows dearer. The random part tells two like moves apart.
      gas: Math.floor(needed * 1.25 + 60_000 + Math.random() * 4096),
      nonce: (await standing(forwarder, signer.address, since)).nextNonce,
      deadline: Math.floor(presentTime()) + signer.lifetime,
    };
    const signature = await signer.sign(typed(move, forwarder));
    return new SentToSponsor(
      { kind: "signed move", signer: signer.address, forwarder, since, move, signature },
      signer,
    );
  });
}

export function create(signer: MoveSigner, code: Hex, wish: Wish): Promise<Receipt> {
  const data = encodeFunctionData({ abi: FORWARDER, functionName: "create", args: [code] });
  return play(signer, { to: sponsor().forwarder, data, room: 0 }, wish);
}

/** A signed move on its way. Anyone who has seen it can play it, until its deadline or its nonce has gone. */
export class SentToSponsor implements SentMove {
  readonly patience: number;
  readonly isForgottenIfTurnedAway = false;
  receipt: Receipt | null = null;
  private readonly began = performance.now();
  /** What is offered in its place, once it is being withdrawn. */
  private blank?: Signed;
  private refusal?: Refused;
  private reason = "";

  constructor(
    private readonly state: StoredMove,
    private readonly signer?: MoveSigner,
  ) {
    this.patience = Math.max(0, state.move.deadline - presentTime()) + PATIENCE_AFTER_THE_DEADLINE;
  }

  stored = () => this.state;

  async offer(): Promise<Answer> {
    let fate: Fate;
    try {
      fate = await this.askTheSponsor(this.blank ?? this.state);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.reason = error.message;
      return "turned away";
    }
    if (fate.state === "refused" && !FOR_THE_CHAIN_TO_SETTLE.includes(fate.code)) {
      if (this.blank) return "turned away";
      this.refusal = new Refused("The chain refused that.", fate.code);
      return "refused";
    }
    if (this.blank) return fate.state === "declined" ? "declined" : "taken";
    if (fate.receipt) {
      const { block, logs, created } = fate.receipt;
      this.receipt = {
        status: "0x1",
        blockNumber: toHex(block),
        contractAddress: created,
        logs: logs as Receipt["logs"],
      };
      return "taken";
    }
    return this.askThePlayerToPay(fate);
  }

  async look(): Promise<Sighting> {
    if (this.receipt) return "played";
    const { move, forwarder } = this.state;
    const head = await rpc<{ number: Hex; timestamp: Hex }>("eth_getBlockByNumber", "latest", false);
    const { nextNonce, lastDigest } = await standing(forwarder, move.signer, Number(head.number));
    const wasLast = (one?: Move) => one && hashTypedData(typed(one, forwarder)).startsWith(lastDigest);
    if (wasLast(this.blank?.move)) return "withdrawn";
    if (wasLast(move)) return this.findTheReceipt(head.number);
    if (nextNonce === move.nonce + 1) return "nonce taken";
    if (nextNonce > move.nonce) return "untraceable";
    return Number(head.timestamp) > move.deadline ? "expired" : "nothing";
  }

  /** A wallet is spared the pop-up, and its move is left to expire. */
  async withdraw() {
    if (!this.signer?.isSilent) return void (await sleep(2));
    const { move, forwarder } = this.state;
    const data = encodeFunctionData({ abi: FORWARDER, functionName: "account", args: [move.signer] });
    const blank = { ...move, to: forwarder, room: 0, data, gas: 10_000 };
    this.blank = { move: blank, signature: await this.signer.sign(typed(blank, forwarder)) };
  }

  async whyNever() {
    return (
      this.refusal ?? new Refused("Your move was not played in time, and now never will be. Make it again.")
    );
  }

  whyInDoubt() {
    const reason = this.refusal?.message ?? (this.reason || "The host is slow to send your move.");
    return `${reason} It is not known yet whether your move will be played, since anyone can send it until it expires.`;
  }

  leave() {
    unpaid.value = null;
  }

  private async askTheSponsor({ move, signature }: Signed): Promise<Fate> {
    const body = { ...move, chain_id: arcade.deployment.chain_id, signature, since: this.state.since };
    try {
      const fate = await api<Fate>("moves", body);
      isInDoubt.value = false;
      return fate;
    } catch (error) {
      if (!(error instanceof Offline || isProblem(error, "too_many_requests"))) throw error;
      isInDoubt.value = true;
      return { state: "waiting", receipt: null, code: 0, reason: "" };
    }
  }

  /** While the sponsor does not pay, the player is asked to. The move is offered until they give up. */
  private async askThePlayerToPay({ state, reason }: Fate): Promise<Answer> {
    const isDeclined = state === "declined";
    this.reason = reason;
    if (isDeclined) hasDeclined.value = true;
    if (isDeclined && unpaid.value?.choice === "give up") return "declined";
    if (!unpaid.value && (isDeclined || performance.now() > this.began + STALLED_AFTER_MS)) {
      const { move, signature, forwarder } = this.state;
      const data = encodeFunctionData({
        abi: FORWARDER,
        functionName: "play",
        args: [inWords(move), signature],
      });
      const why = reason || "The host is slow to send your move.";
      unpaid.value = { reason: why, isDeclined, transaction: { to: forwarder, data }, choice: null };
    }
    if (isDeclined) await sleep(1.5);
    return "unclear";
  }

  /** A move in a room needs only a block that has it. For any other, the sponsor finds what it created. */
  private async findTheReceipt(block: Hex): Promise<Sighting> {
    const found = this.state.move.room ? null : (await this.askTheSponsor(this.state)).receipt;
    if (!found && !this.state.move.room) {
      const hasHadTime = presentTime() > this.state.move.deadline + PATIENCE_AFTER_THE_DEADLINE;
      return hasHadTime ? "untraceable" : "nothing";
    }
    this.receipt = {
      status: "0x1",
      blockNumber: block,
      contractAddress: found?.created ?? null,
      logs: (found?.logs ?? []) as Receipt["logs"],
    };
    return "played";
  }
}

async function standing(forwarder: Address, signer: Address, block: number) {
  const data = encodeFunctionData({ abi: FORWARDER, functionName: "account", args: [signer] });
  const reply = await despiteLag(10, () => rpc<Hex>("eth_call", { to: forwarder, data }, toHex(block)));
  const [nonce, digest] = decodeFunctionResult({ abi: FORWARDER, functionName: "account", data: reply });
  return { nextNonce: Number(nonce), lastDigest: toHex(digest, { size: 28 }) };
}

function inWords({ room, gas, nonce, deadline, ...rest }: Move) {
  return { ...rest, room: BigInt(room), gas: BigInt(gas), nonce: BigInt(nonce), deadline: BigInt(deadline) };
}

function typed(move: Move, forwarder: Address): TypedDataDefinition {
  return {
    domain: {
      name: "Parlour moves",
      version: "1",
      chainId: arcade.deployment.chain_id,
      verifyingContract: forwarder,
    },
    types: { Move: MOVE_FIELDS },
    primaryType: "Move",
    message: inWords(move),
  };
}
