/** One table, game or match, live: its state, its story, what the player may do, and doing it. */
import { batch, signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Address } from "viem";
import type { Args } from "./abi";
import { api, Refused } from "./api";
import { arcade, type Edition, holdClock } from "./arcade";
import { encode, send } from "./chain";
import { countChips, prepareToPay } from "./chips";
import { contractOf, editionOf } from "./contracts";
import { notify } from "./notifications";
import { type Action, type Plan, type PlannedCall, requireAsAsked, requireOpenToAnyone } from "./plan";
import { me, type Player, publish, requirePlayer } from "./player";
import { knownBlock, learnOfBlock, type Receipt } from "./rpc";
import { follow } from "./stream";
import { learnNames, type Names, withNames } from "./ui/Name";
import { complain, tell } from "./ui/Toasts";
import { count } from "./words";

export interface View {
  id: number;
  creator: Address;
  /** What game its settings make, in a sentence or two. */
  about: string;
  edition: number;
  /** Why the rules could follow the chain no further, if they could not. */
  diverged: string | null;
  awaiting: { players: Address[]; until: number | null };
  steps: number;
  /** Up to which the arcade has read. A replay has none. */
  block?: number;
  /** The number of the latest message. */
  talk: number;
  owed: Record<Address, number>;
  net: Record<Address, number>;
  names: Names;
}

export interface Note {
  number: number;
  step: number;
  time: number;
  kind: string;
  text: string;
  data: Args | null;
}

interface Extras {
  /** The chips on the button that was pressed. If the action has since grown dearer, it is not sent. */
  price?: number;
  /** Arguments that the plan must derive from the action, under names of their own. */
  derived?: Args;
  /** With a wallet, it signs, since a session key may not. */
  byOwner?: boolean;
  /** Arguments that the arcade must not know, or cannot. It is called once the action is known to be legal. */
  secrets?: () => Promise<Args>;
}

const NOTES_KEPT = 200;

const concernsMe = (note: Note) => me.value && note.data?.target === me.value.address;

export class Room<V extends View = View, A = unknown> {
  readonly topic: string;
  readonly edition: Edition;
  readonly view = signal<V | null>(null);
  readonly notes = signal<Note[]>([]);
  readonly advice = signal<A | null>(null);
  readonly pending = signal<Action | null>(null);
  readonly live = signal(true);
  readonly missing = signal(false);
  /** How many moves have been made, and after which of them a replay stands. Null is the present. */
  readonly steps = signal(0);
  readonly step = signal<number | null>(null);
  private present: (V & { notes: Note[] }) | null = null;
  private adviceIsStale = false;
  private asking: Promise<void> | null = null;

  constructor(
    readonly game: string,
    readonly id: number,
  ) {
    this.topic = `${game}/${id}`;
    this.edition = editionOf(game, id);
  }

  /** Follows the room until the function that it returns is called. */
  open() {
    const unfollow = follow<V & { notes: Note[]; whole: boolean }>(
      this.topic,
      (message) => {
        const earlier = message.whole ? [] : (this.present?.notes ?? []);
        this.present = { ...message, notes: [...earlier, ...message.notes].slice(-NOTES_KEPT) };
        this.steps.value = message.steps;
        if (this.step.value === null) this.tell(this.present);
        for (const note of message.whole ? [] : message.notes.filter(concernsMe))
          notify(withNames(note.text));
      },
      (live) => {
        this.live.value = live;
        if (!live) api(this.topic).catch((error) => (this.missing.value = error instanceof Refused));
      },
    );
    const unsubscribe = me.subscribe(() => this.askAdvice());
    const linked = new URLSearchParams(location.search).get("step");
    if (linked && /^\d+$/.test(linked)) this.goTo(Number(linked));
    return () => {
      holdClock(null);
      unfollow();
      unsubscribe();
    };
  }

  async goTo(step: number | null) {
    this.step.value = step;
    history.replaceState(null, "", `/${this.topic}${step === null ? "" : `?step=${step}`}`);
    if (step === null) {
      holdClock(null);
      if (this.present) this.tell(this.present);
      return;
    }
    const past = await api<V & { notes: Note[]; clock: number }>(`${this.topic}/replay?step=${step}`).catch(
      complain,
    );
    if (!past || this.step.value !== step) return;
    holdClock(past.clock);
    this.tell(past);
  }

  plan(player: Address, action: Action) {
    return api<Plan<V>>(`${this.topic}/plan?block=${knownBlock}`, { player, action });
  }

  /** What a button does. */
  act(action: Action, extras?: Extras) {
    return this.perform(action, (player) => this.carryOut(player, action, extras));
  }

  /** Shows `action` as pending while `work` runs, and says why if it is refused. */
  async perform(action: Action, work: (player: Player) => Promise<Receipt>): Promise<boolean> {
    if (this.pending.value) return false;
    this.pending.value = action;
    try {
      if (this.step.value !== null) throw new Refused("This is a replay. Go back to now to play.");
      await this.catchUp(await work(requirePlayer()));
      return true;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      this.pending.value = null;
    }
  }

  /** `wanted` lists words such as `players` and `hard`, with commas. */
  async inviteBots(wanted: string) {
    await publish(requirePlayer(), this.topic, "bots", wanted).then(
      () => tell("The house bots are on their way."),
      complain,
    );
  }

  /** Has the arcade plan the action, checks the plan, pays for it and sends it. */
  async carryOut(player: Player, action: Action, extras: Extras = {}) {
    const { price = Infinity, derived, byOwner, secrets } = extras;
    const plan = await this.plan(player.address, action);
    const kind = arcade.catalogue[this.game].actions.find(({ verb }) => verb === action.do);
    const mayRepeat = kind?.traits.includes("claims") ?? false;
    requireAsAsked(plan.calls, {
      id: this.id,
      player: player.address,
      action: { ...action, ...derived },
      mayRepeat,
    });
    if (plan.cost > price)
      throw new Refused(`That now costs ${count(plan.cost, "chip")}, so it was not sent.`);
    if (byOwner && player.owner) {
      const { contract, name, args } = plan.calls[0];
      const call = {
        contract: contractOf(this.edition, contract),
        name,
        args: { ...args, ...(await secrets?.()) },
      };
      return (await import("./wallet/session")).sendByWallet(player, call, plan.cost);
    }
    await prepareToPay(player, contractOf(this.edition), plan.cost);
    for (const call of plan.lead_up) await this.sendLeadUp(player, call);
    const more = await secrets?.();
    const receipts = [];
    for (const { contract, name, args } of plan.calls) {
      receipts.push(await this.send(player, name, { ...args, ...more }, contract));
    }
    return receipts[receipts.length - 1];
  }

  /** Sends one call as it is. It is for what the arcade must not hear of first. */
  send(player: Player, name: string, args: Args, contract?: string) {
    return send(player.signer, {
      contract: contractOf(this.edition, contract),
      name,
      args: { id: this.id, player: player.address, ...args },
    });
  }

  private async sendLeadUp(player: Player, planned: PlannedCall) {
    const call = { ...planned, contract: contractOf(this.edition, planned.contract) };
    requireOpenToAnyone(planned, (await encode(call)).entry, this.id);
    try {
      await send(player.signer, call);
    } catch (error) {
      const somebodyWasQuicker = error instanceof Refused && error.code !== undefined;
      if (!somebodyWasQuicker) throw error;
    }
  }

  /** The move is made whatever happens here, and the stream will bring what this misses. */
  async catchUp(receipt: Receipt) {
    const view = await api<V>(`${this.topic}?block=${Number(receipt.blockNumber)}`).catch(() => null);
    if (view && view.steps > (this.view.value?.steps ?? -1)) this.show(view);
    await this.asking;
  }

  private tell(state: V & { notes: Note[] }) {
    batch(() => {
      this.notes.value = state.notes;
      this.show(state);
    });
  }

  private show(view: V) {
    learnOfBlock(view.block ?? 0);
    learnNames(view.names);
    const player = me.value;
    if (player && view.net[player.address] !== this.view.value?.net[player.address]) {
      countChips(player).catch(() => {});
    }
    this.missing.value = false;
    this.view.value = view;
    this.askAdvice();
  }

  /** One request at a time, however fast the room changes. */
  private askAdvice() {
    this.adviceIsStale = true;
    this.asking ??= (async () => {
      await Promise.resolve();
      while (this.adviceIsStale) {
        this.adviceIsStale = false;
        const player = me.value?.address ?? SPECTATOR;
        this.advice.value = await api<A>(`${this.topic}/advice?player=${player}`).catch(
          () => this.advice.value,
        );
      }
      this.asking = null;
    })();
  }
}

export const SPECTATOR: Address = "0x0000000000000000000000000000000000000001";

export function useRoom<V extends View, A>(game: string, id: number) {
  const room = useMemo(() => new Room<V, A>(game, id), [game, id]);
  useEffect(() => room.open(), [room]);
  return room;
}

/** What the action would do now, or why it would be refused. It follows the room as that changes. */
export function usePlan<V extends View>(room: Room<V>, action: Action | null) {
  const [answer, setAnswer] = useState<{ asked: string; plan?: Plan<V>; problem?: string }>();
  const asked = JSON.stringify(action);
  const [view, player] = [room.view.value, me.value?.address ?? SPECTATOR];
  useEffect(() => {
    if (!action) return;
    let wanted = true;
    room.plan(player, action).then(
      (plan) => wanted && setAnswer({ asked, plan }),
      (error) => wanted && setAnswer({ asked, problem: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [asked, view, player]);
  return answer?.asked === asked ? answer : undefined;
}
