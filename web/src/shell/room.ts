/** One table, game or match, live: its state, its story, what the player may do, and doing it. */
import { batch, signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Address } from "viem";
import { api, Refused } from "./api";
import { holdClock } from "./arcade";
import { type Args, send } from "./chain";
import { countChips, prepareToPay } from "./chips";
import { cardOf } from "./games";
import { notify } from "./notifications";
import { me, type Player, publish, requirePlayer } from "./player";
import { knownBlock, learnOfBlock, type Receipt } from "./rpc";
import { follow } from "./stream";
import { learnNames, type Names, withNames } from "./ui/Name";
import { complain, tell } from "./ui/Toasts";

export interface View {
  id: number;
  creator: Address;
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

/** As in a scenario: `{ do: "allocate", pot: 1, amount: 100 }`. */
export type Action = { do: string } & Args;

export interface Preview<V> {
  view: V;
  notes: Pick<Note, "kind" | "text" | "data">[];
  cost: number;
}

const NOTES_KEPT = 200;

const concernsMe = (note: Note) => me.value && note.data?.target === me.value.address;

export class Room<V extends View = View, A = unknown> {
  readonly topic: string;
  readonly contract: string;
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
    this.contract = cardOf(game).contract;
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

  preview(player: Address, actions: Action[]) {
    return api<Preview<V>>(`${this.topic}/preview?block=${knownBlock}`, { player, actions });
  }

  /** Checks an action, pays for it and sends it. `args` are what its call takes besides its own fields. */
  act(action: Action, args: Args = {}, contract = this.contract) {
    return this.perform(action, async (player) => {
      await this.check(player, [action]);
      return this.send(player, action, args, contract);
    });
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

  async check(player: Player, actions: Action[]) {
    const preview = await this.preview(player.address, actions);
    await prepareToPay(player, this.contract, preview.cost);
    return preview;
  }

  send(player: Player, action: Action, args: Args = {}, contract = this.contract) {
    const named = { id: this.id, player: player.address, ...action, ...args };
    return send(player.signer, { contract, name: action.do.replaceAll("-", "_"), args: named });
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

/** What the actions would do now, or why they would be refused. It follows the room as that changes. */
export function usePreview<V extends View>(room: Room<V>, actions: Action[] | null) {
  const [answer, setAnswer] = useState<{ asked: string; preview?: Preview<V>; problem?: string }>();
  const asked = JSON.stringify(actions);
  const [view, player] = [room.view.value, me.value?.address ?? SPECTATOR];
  useEffect(() => {
    if (!actions) return;
    let wanted = true;
    room.preview(player, actions).then(
      (preview) => wanted && setAnswer({ asked, preview }),
      (error) => wanted && setAnswer({ asked, problem: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [asked, view, player]);
  return answer?.asked === asked ? answer : undefined;
}
