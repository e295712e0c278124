/** One player's sealed points in one game: reading them, and moving them with a proof. */
import { type Address, decodeEventLog, type Hex, hexToBytes } from "viem";
import { api, Offline } from "../../../shell/api";
import { arcade } from "../../../shell/arcade";
import { artifact, read, send } from "../../../shell/chain";
import type { Contract } from "../../../shell/contracts";
import { derive, type Player } from "../../../shell/player";
import { knownBlock } from "../../../shell/rpc";
import type { Ciphertext, Pair } from "./prover";
import { purposeOfTheKey } from "./purpose";
import type { Prover } from "./worker";

interface Sealed {
  key: Pair;
  vault: Ciphertext;
  inbox: Ciphertext;
  nonce: bigint;
}

import type { Wish } from "../../../shell/sending/outbox";

interface Terms {
  deposit?: number;
  withdraw?: number;
  slots?: Address[];
  to?: Address | null;
  amount?: number;
  wish?: Wish;
}

/** A block, and a log's place in it. */
export type Position = [number, number];

export interface Gift {
  from: Address;
  points: number;
  at: Position;
}

interface Log {
  topics: [Hex, ...Hex[]];
  data: Hex;
  blockNumber: Hex;
  logIndex: Hex;
}

/** A surrender's log has no slots. */
interface Sent {
  player: Address;
  slots?: Address[];
  gifts: Ciphertext[];
}

const [TRANSFER, MERGE_AND_TRANSFER, SURRENDER] = [0, 1, 2];
const BAD_PROOF = 243;
const FULLEST_POOL = 65_535;
let worker: Worker | undefined;
const waiting = new Set<(error: Error) => void>();

function startWorker() {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onerror = () => {
    worker = undefined;
    for (const reject of waiting) reject(new Offline("The prover did not load. Try again."));
  };
  return started;
}

function ask<N extends keyof Prover>(
  name: N,
  ...args: Parameters<Prover[N]>
): Promise<ReturnType<Prover[N]>> {
  const { port1, port2 } = new MessageChannel();
  worker ??= startWorker();
  worker.postMessage({ name, args }, [port2]);
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    port1.onmessage = ({ data }) => {
      waiting.delete(reject);
      if (data.error) reject(data.error);
      else resolve(data.result);
    };
  });
}

export class Vault {
  private readonly seed: Promise<Uint8Array>;

  constructor(
    private readonly player: Player,
    private readonly id: number,
    private readonly contract: Contract,
  ) {
    this.seed = derive(player, purposeOfTheKey(id)).then(hexToBytes);
  }

  async key() {
    return ask("publicKey", await this.seed);
  }

  async balance() {
    const { vault, inbox } = await this.sealed(this.player.address);
    return ask("decrypt", await this.seed, await ask("merged", vault, inbox), FULLEST_POOL);
  }

  /** Reads the chain's logs from a position on, and opens each ciphertext that is for this player. */
  async giftsAfter(after: Position): Promise<{ gifts: Gift[]; last: Position }> {
    const query = `block=${knownBlock}&contract=${this.contract.address}&after_block=${after[0]}&after_position=${after[1]}`;
    const page = await api<{ logs: Log[]; more: boolean }>(`tanks/${this.id}/logs?${query}`);
    const { abi } = await artifact(this.contract);
    const gifts: Gift[] = [];
    let last = after;
    for (const log of page.logs) {
      last = [Number(log.blockNumber), Number(log.logIndex)];
      const { player, slots, gifts: sealed } = decodeEventLog({ abi, ...log }).args as unknown as Sent;
      const mine = sealed[slots?.indexOf(this.player.address) ?? -1];
      const points = mine ? await ask("decrypt", await this.seed, mine, FULLEST_POOL) : 0;
      if (points) gifts.push({ from: player, points, at: last });
    }
    if (!page.more) return { gifts, last };
    const rest = await this.giftsAfter(last);
    return { gifts: [...gifts, ...rest.gifts], last: rest.last };
  }

  async transfer(terms: Terms) {
    try {
      return await this.prove(MERGE_AND_TRANSFER, terms);
    } catch (error) {
      if ((error as { code?: number }).code !== BAD_PROOF) throw error;
      // A gift came in meanwhile. One cannot spoil a proof that leaves the inbox alone.
      await this.send("collect", {});
      return this.prove(TRANSFER, terms);
    }
  }

  async surrender(heir: Address) {
    return this.prove(SURRENDER, { slots: [heir], to: heir, amount: await this.balance() });
  }

  private async prove(
    kind: number,
    { deposit: offered = 0, withdraw = 0, slots = [], to, amount = 0, wish }: Terms,
  ) {
    const [seed, own] = [await this.seed, await this.sealed(this.player.address)];
    const pool = Number(
      await read<bigint>({ contract: this.contract, name: "pool", args: { arg0: this.id } }),
    );
    const deposit = Math.min(offered, FULLEST_POOL - pool);
    const bits = 32 - Math.clz32(pool + deposit); // Never sized from a secret.
    const vault = kind === TRANSFER ? own.vault : await ask("merged", own.vault, own.inbox);
    const held = await ask("decrypt", seed, vault, pool);
    const header = [
      arcade.deployment.chain_id,
      this.contract.address,
      this.id,
      kind,
      this.player.address,
      own.nonce,
      deposit,
      withdraw,
    ];
    const keyed = slots.map(async (slot) => ({
      tank: BigInt(slot),
      key: (await this.sealed(slot)).key,
      getsIt: slot === to,
    }));
    const proof = await ask(
      "prove",
      seed,
      {
        header: header.map(BigInt),
        bits: [slots.length && bits, kind === SURRENDER ? 0 : bits],
        vault,
        slots: await Promise.all(keyed),
      },
      amount,
      held + deposit - withdraw - amount,
    );
    return this.send(
      kind === SURRENDER ? "surrender" : "transfer",
      {
        merge: kind !== TRANSFER,
        deposit,
        withdraw,
        slots,
        proof,
      },
      wish,
    );
  }

  private sealed(player: Address) {
    return read<Sealed>({ contract: this.contract, name: "sealed", args: { arg0: this.id, arg1: player } });
  }

  private send(name: string, args: object, wish?: Wish) {
    return send(this.player.signer, {
      contract: this.contract,
      name,
      args: { id: this.id, player: this.player.address, ...args },
      wish,
    });
  }
}
