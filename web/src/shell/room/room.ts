/** One table, game or match: its state and its story, live or replayed, and sending a player's actions to it. */
import { batch, signal } from "@preact/signals";
import type { Address } from "viem";
import type { Args } from "../abi";
import { api, isARecording, Offline, Refused, sleep } from "../api";
import { arcade, holdClock, setClock } from "../arcade";
import { encode, send } from "../chain";
import { prepareToPay, recount } from "../chips";
import { contractOf, editionOf } from "../contracts";
import type { ActionKind, Edition, Moment, Note, Notes, PlannedCall, Present } from "../generated";
import { learnNames, nameOf } from "../names";
import { type Action, type Plan, requireAsAsked, requireOpenToAnyone } from "../plan";
import { me, type Player, publish, requirePlayer } from "../player";
import { knownBlock, learnOfBlock, type Receipt } from "../rpc";
import { resume } from "../sending/earlier";
import { offered, type Wish, wishFor } from "../sending/outbox";
import type { RoomNews } from "../stream/news";
import { follow, listen } from "../stream/tab";
import { complain, tell } from "../toasts";
import { count } from "../words";

/** A replay lacks what only the present has. */
export type View = Moment & Partial<Present>;

export interface Terms {
  /** The chips on the button that was pressed. An action that costs more is not sent. */
  price?: number;
  /** Arguments that the plan must derive from the action, under names of their own. */
  derived?: Args;
  /** With a wallet, it signs, since a session key may not. */
  byOwner?: boolean;
  /** Called with the plan once the action is known to be legal, before anything is paid. It may throw. */
  first?: (plan: Plan) => unknown;
  /** Arguments that the arcade must not know, or cannot. */
  secrets?: () => Promise<Args>;
}

export const SPECTATOR: Address = "0x0000000000000000000000000000000000000001";
export const BOARD = "Play";
const CATCH_UP_SECONDS = 3;
/** All that the arcade is told of a sealed move. */
const SEAL = { do: "seal" };

export class Room<V extends View = View, A = unknown> {
  readonly topic: string;
  readonly edition: Edition;
  /** These three are what is shown: the present, or a moment of a replay, which has no advice. */
  readonly view = signal<V | null>(null);
  readonly notes = signal<Note[]>([]);
  readonly advice = signal<A | null>(null);
  readonly present = signal<{ view: V; notes: Note[]; advice: A } | null>(null);
  /** After which move a replay is asked to stand. Null is the present. */
  readonly step = signal<number | null>(null);
  /** Whether what is shown is a replay's. It changes with `view`, and so a little after `step`. */
  readonly isPast = signal(false);
  readonly pending = signal<Action | null>(null);
  readonly missing = signal(false);
  /** The tab that the player has chosen. */
  readonly tab = signal(BOARD);
  private isFetchingThePast = false;

  constructor(
    readonly game: string,
    readonly id: number,
  ) {
    this.topic = `${game}/${id}`;
    this.edition = editionOf(game, id);
  }

  /** Follows the room until the function that it returns is called. */
  open() {
    const unlisten = listen((news) => {
      if (news.kind === "room" && news.topic === this.topic) this.hear(news);
      if (news.kind === "missing" && news.topic === this.topic) this.missing.value = true;
    });
    const followTheAddress = () => {
      const linked = new URLSearchParams(location.search).get("step");
      if (linked && /^\d{1,9}$/.test(linked)) this.standAt(Number(linked));
      else this.standAt(isARecording() ? 0 : null);
    };
    followTheAddress();
    addEventListener("popstate", followTheAddress);
    const unfollow = follow(this.topic);
    return () => {
      this.step.value = null;
      holdClock(null);
      removeEventListener("popstate", followTheAddress);
      unfollow();
      unlisten();
    };
  }

  /** A replay is one entry in the browser's history, so that Back leaves it and stays in the room. */
  goTo(step: number | null) {
    const address = step === null ? location.pathname : `?step=${step}`;
    if (this.step.value === null && step !== null) history.pushState(null, "", address);
    else history.replaceState(null, "", address);
    return this.standAt(step);
  }

  private async standAt(step: number | null) {
    this.step.value = step;
    if (step === null) this.showThePresent();
    else await this.fetchThePast().catch(complain);
  }

  kindOf(verb: string) {
    return arcade.catalogue[this.game].actions.find((kind) => kind.verb === verb) as ActionKind;
  }

  isSealed(action: Action) {
    return this.present.peek()?.view.sealing?.verb === action.do;
  }

  plan(player: Address, action: Action) {
    const shown = this.isSealed(action) ? SEAL : action;
    return api<Plan<V>>(`${this.topic}/plan?block=${knownBlock}`, { player, action: shown });
  }

  /** What a button does. */
  act(action: Action, terms?: Terms) {
    return this.perform(action, (player) => this.carryOut(player, action, terms));
  }

  /** Shows `action` as pending while `work` runs, and says what is known if it fails. */
  async perform(action: Action, work: (player: Player) => Promise<Receipt>): Promise<boolean> {
    if (this.pending.value) return false;
    this.pending.value = action;
    const offeredBefore = offered;
    try {
      await this.catchUp(await work(requirePlayer()));
      return true;
    } catch (error) {
      const wasNotSent = error instanceof Offline && offered === offeredBefore;
      complain(wasNotSent ? new Offline("The arcade cannot be reached. Your move was not sent.") : error);
      return false;
    } finally {
      this.pending.value = null;
    }
  }

  /** `words` are such as `players` and `hard`. They join those that were asked for before. */
  inviteBots(words: string[]) {
    const all = new Set([...(this.present.value?.view.bots?.invited ?? []), ...words]);
    return publish(requirePlayer(), this.topic, "bots", [...all].join());
  }

  /** Has the arcade plan the action, checks the plan, pays for it and sends it. */
  async carryOut(player: Player, action: Action, terms: Terms = {}) {
    const { price = 0, derived, byOwner, first } = terms;
    const isSealed = this.isSealed(action);
    const seal = async () => (await import("../seals/sealer")).seal(this, player, action);
    const secrets = isSealed ? seal : terms.secrets;
    const wish = this.wishFor(player, action);
    const earlier = await this.resume(player, wish);
    if (earlier) return earlier;
    const plan = await this.plan(player.address, action);
    if (plan.cost > price)
      throw new Refused(`That now costs ${count(plan.cost, "chip")}, so it was not sent.`);
    requireAsAsked(plan.calls, {
      id: this.id,
      player: player.address,
      action: isSealed ? SEAL : { ...action, ...derived },
      mayRepeat: this.kindOf(action.do).traits.includes("claims"),
    });
    await first?.(plan);
    if (byOwner && player.owner) {
      const { contract, name, args } = plan.calls[0];
      const call = {
        contract: contractOf(this.edition, contract),
        name,
        args: { ...args, ...(await secrets?.()) },
        wish,
      };
      return (await import("../wallet/session")).sendByWallet(player, call, plan.cost);
    }
    await prepareToPay(player, contractOf(this.edition), plan.cost);
    for (const call of plan.lead_up) await this.sendLeadUp(player, call);
    const more = await secrets?.();
    const receipts = [];
    for (const call of plan.calls) {
      const isTheLast = call === plan.calls.at(-1);
      receipts.push(
        await this.send(
          player,
          call.name,
          { ...call.args, ...more },
          call.contract,
          isTheLast ? wish : undefined,
        ),
      );
    }
    return receipts[receipts.length - 1];
  }

  wishFor(player: Player, action: Action): Wish {
    const words = `${action.do.replaceAll("-", " ")} in ${arcade.catalogue[this.game].noun} ${this.id}`;
    return wishFor(words, this.topic, player.address, action);
  }

  /** The receipt of an earlier move for the same wish, of which the player was never told. */
  async resume(player: Player, wish: Wish) {
    const receipt = await resume(wish, player.signer);
    if (receipt) tell(`Your earlier move, ${wish.words}, was played.`);
    return receipt;
  }

  /** Sends one call as it is. It is for what the arcade must not hear of first. */
  send(player: Player, name: string, args: Args, contract?: string, wish?: Wish) {
    return send(player.signer, {
      contract: contractOf(this.edition, contract),
      name,
      args: { id: this.id, player: player.address, ...args },
      wish,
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

  /** Holds the buttons until the stream shows the move, so that it is not made again from an old board. */
  private async catchUp(receipt: Receipt) {
    const isShown = () => (this.present.value?.view.block ?? Infinity) >= Number(receipt.blockNumber);
    for (let waited = 0; !isShown() && waited < CATCH_UP_SECONDS; waited += 0.05) await sleep(0.05);
  }

  private hear({ state, notes, advice }: RoomNews) {
    const view = state as unknown as V;
    const player = me.peek();
    learnOfBlock(view.block ?? 0);
    if (player && view.net[player.address] !== this.present.peek()?.view.net[player.address]) recount(player);
    this.tellOfNewNames(view);
    this.tellOfNewLoans(view);
    setClock(state.clock);
    batch(() => {
      this.missing.value = false;
      this.present.value = { view, notes, advice: advice as A };
      if (this.step.value === null) this.showThePresent();
    });
  }

  private tellOfNewNames({ renames = [] }: V) {
    const known = this.present.peek()?.view.renames;
    const isNew = (change: (typeof renames)[number]) =>
      known && !known.some((old) => old.is_now === change.is_now && old.time === change.time);
    for (const change of renames.filter(isNew)) tell(`${change.was} is now called ${change.is_now}.`);
  }

  private tellOfNewLoans({ loans = [] }: V) {
    const known = this.present.peek()?.view.loans;
    for (const { player, key } of loans) {
      if (known && !known.some((old) => old.key === key))
        tell(`${nameOf(player)} has lent their seat to a friend.`);
    }
  }

  private showThePresent() {
    const present = this.present.value;
    if (present) this.show(present.view, present.notes, present.advice, null);
  }

  /** One request at a time, however fast the slider is dragged. */
  private async fetchThePast() {
    if (this.isFetchingThePast) return;
    this.isFetchingThePast = true;
    try {
      for (let shown = null; this.step.value !== null && this.step.value !== shown; ) {
        shown = this.step.value;
        const past: V & Notes = await api(`${this.topic}/replay?step=${shown}`);
        learnNames(past.names);
        if (this.step.value !== null) this.show(past, past.notes, null, past.clock);
      }
    } finally {
      this.isFetchingThePast = false;
    }
  }

  private show(view: V, notes: Note[], advice: A | null, pastTime: number | null) {
    batch(() => {
      holdClock(pastTime);
      this.isPast.value = pastTime !== null;
      this.view.value = view;
      this.notes.value = notes;
      this.advice.value = advice;
    });
  }
}
