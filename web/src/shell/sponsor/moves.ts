/** Getting a signed move into the chain by way of the arcade's sponsor: each of them once. */
import {
  type Address,
  concatHex,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
  hashTypedData,
  parseAbi,
  type TypedDataDefinition,
  toHex,
} from "viem";
import { api, Offline, Refused, sleep } from "../api";
import { arcade, presentTime, type Sponsor } from "../arcade";
import { despiteLag, knownBlock, learnOfBlock, type Receipt, rpc } from "../rpc";
import { estimate, isInDoubt, noteAnOffer } from "../sending";
import { hasDeclined, unpaid } from "./unpaid";

/** A key in this browser, or a wallet. */
export interface MoveSigner {
  address: Address;
  /** Seconds for which a move can be played. A wallet's includes the time to read its pop-up. */
  lifetime: number;
  sign(request: TypedDataDefinition): Promise<Hex>;
}

export interface Unsigned {
  to: Address;
  data: Hex;
  /** The call's first argument, or 0 for a call that is about no room. */
  room: number;
}

type Move = Unsigned & { signer: Address; gas: number; nonce: number; deadline: number };

/** As in chain/signed_moves.py. */
interface Fate {
  state: "waiting" | "played" | "refused" | "declined";
  receipt: { block: number; logs: Receipt["logs"]; created: Address | null } | null;
  code: number;
  reason: string;
}

const FORWARDER = parseAbi([
  "struct Move { address signer; address to; uint256 room; bytes data; uint256 gas; uint256 nonce; uint256 deadline; }",
  "function play(Move move, bytes signature)",
  "function create(bytes code)",
  "function account(address signer) view returns (uint256, uint256)",
]);
const MOVE_FIELDS = FORWARDER[0].inputs[0].components;
/** As in refusal.vy. */
const WRONG_NONCE = 15;
const STALLED_AFTER_MS = 20_000;
const PATIENCE_AFTER_THE_DEADLINE = 60;

const sponsor = () => arcade.sponsor as Sponsor;

export async function play(signer: MoveSigner, call: Unsigned): Promise<Receipt> {
  for (;;) {
    const since = await newestBlock();
    const move = await draft(signer, call, since);
    try {
      return await land(move, await signer.sign(typed(move)), since);
    } catch (error) {
      const lostItsNonce = error instanceof Refused && error.code === WRONG_NONCE;
      if (!lostItsNonce || !(await canNeverBePlayed(move))) throw error;
    } finally {
      unpaid.value = null;
    }
  }
}

export function create(signer: MoveSigner, code: Hex): Promise<Receipt> {
  const data = encodeFunctionData({ abi: FORWARDER, functionName: "create", args: [code] });
  return play(signer, { to: sponsor().forwarder, data, room: 0 });
}

async function draft(signer: MoveSigner, call: Unsigned, block: number): Promise<Move> {
  const asForwarded = { to: call.to, data: concatHex([call.data, signer.address as Hex]) };
  const needed = await despiteLag(4, () => estimate(sponsor().forwarder, asForwarded));
  return {
    ...call,
    signer: signer.address,
    // The margin covers a move that grows dearer. The random part tells two like moves apart.
    gas: Math.floor(needed * 1.25 + 60_000 + Math.random() * 4096),
    nonce: (await standing(signer.address, block)).nextNonce,
    deadline: Math.floor(presentTime()) + signer.lifetime,
  };
}

/** Offers the move until its fate is known. While the sponsor does not pay, the player is asked to. */
async function land(move: Move, signature: Hex, since: number): Promise<Receipt> {
  const started = performance.now();
  const data = encodeFunctionData({ abi: FORWARDER, functionName: "play", args: [inWords(move), signature] });
  noteAnOffer();
  while (presentTime() < move.deadline + PATIENCE_AFTER_THE_DEADLINE) {
    const fate = await offer({ ...move, chain_id: arcade.deployment.chain_id, signature, since });
    if (fate?.receipt) {
      const { block, logs, created } = fate.receipt;
      learnOfBlock(block);
      return { status: "0x1", blockNumber: toHex(block), contractAddress: created, logs };
    }
    if (fate?.state === "refused") throw new Refused("The chain refused that.", fate.code);
    if (fate?.state === "declined" && unpaid.value?.choice === "give up")
      throw new Refused(`${fate.reason} Your move was not sent.`);

    const isDeclined = fate?.state === "declined";
    if (isDeclined) hasDeclined.value = true;
    if (!unpaid.value && (isDeclined || performance.now() > started + STALLED_AFTER_MS)) {
      const reason = fate?.reason || "The host is slow to send your move.";
      unpaid.value = { reason, isDeclined, transaction: { to: sponsor().forwarder, data }, choice: null };
    }
    await sleep(isDeclined ? 2 : 0.5);
  }
  throw new Refused("Your move was not confirmed in time. Look at the game before you make it again.");
}

/** Null while the arcade cannot be reached. */
async function offer(body: object): Promise<Fate | null> {
  try {
    const fate = await api<Fate>("moves", body);
    isInDoubt.value = false;
    return fate;
  } catch (error) {
    if (!(error instanceof Offline)) throw error;
    isInDoubt.value = true;
    return null;
  }
}

/** The chain itself must say that another move took its nonce. Only then is it safe to sign again. */
async function canNeverBePlayed(move: Move) {
  const { nextNonce, lastDigest } = await standing(move.signer, await newestBlock());
  return nextNonce === move.nonce + 1 && !hashTypedData(typed(move)).startsWith(lastDigest);
}

async function standing(signer: Address, block: number) {
  const data = encodeFunctionData({ abi: FORWARDER, functionName: "account", args: [signer] });
  const reply = await despiteLag(10, () =>
    rpc<Hex>("eth_call", { to: sponsor().forwarder, data }, toHex(block)),
  );
  const [nonce, digest] = decodeFunctionResult({ abi: FORWARDER, functionName: "account", data: reply });
  return { nextNonce: Number(nonce), lastDigest: toHex(digest, { size: 28 }) };
}

async function newestBlock() {
  return Math.max(knownBlock, sponsor().block, Number(await rpc<Hex>("eth_blockNumber")));
}

function inWords({ room, gas, nonce, deadline, ...rest }: Move) {
  return { ...rest, room: BigInt(room), gas: BigInt(gas), nonce: BigInt(nonce), deadline: BigInt(deadline) };
}

function typed(move: Move): TypedDataDefinition {
  return {
    domain: {
      name: "Parlour moves",
      version: "1",
      chainId: arcade.deployment.chain_id,
      verifyingContract: sponsor().forwarder,
    },
    types: { Move: MOVE_FIELDS },
    primaryType: "Move",
    message: inWords(move),
  };
}
