/** Drafting a treaty with a tank, which is read back as a sentence before it is sent. */
import { useState } from "preact/hooks";
import type { Address } from "viem";
import { shortOf } from "../../shell/chips";
import { TrustLine } from "../../shell/league/Trust";
import { nameOf } from "../../shell/names";
import type { Action } from "../../shell/plan";
import { publish, requirePlayer, standInName } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { usePlan } from "../../shell/room/hooks";
import { tell } from "../../shell/toasts";
import { Button } from "../../shell/ui/Button";
import { Choice } from "../../shell/ui/Choice";
import { Dialog } from "../../shell/ui/Dialog";
import { Sentence } from "../../shell/ui/Name";
import { NumberField, type TypedNumber, useNumber } from "../../shell/ui/NumberField";
import { count, span } from "../../shell/words";
import type { Geometry } from "./geometry";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, hasFullFairPlay } from "./state";

interface Props {
  room: BattleRoom;
  view: BattleView;
  shape: Geometry;
  pilot: Pilot | null;
  target: Address;
  onClose: () => void;
}

const KINDS = [
  { value: "pact", label: "Pact" },
  { value: "bonded", label: "Bonded pact" },
  { value: "trade", label: "Trade" },
  { value: "bounty", label: "Bounty" },
  { value: "promise", label: "Your word" },
];

function useGoods(label: string, initial: number, initialUnit: string) {
  const field = useNumber(label, initial, 1);
  const [unit, setUnit] = useState(initialUnit);
  const amount = field.value ?? 0;
  return {
    field,
    unit,
    setUnit,
    half: { points: unit === "points" ? amount : 0, hearts: unit === "hearts" ? amount : 0 },
  };
}

export function Offer(props: Props) {
  const { pilot, target, onClose } = props;
  const [kind, setKind] = useState(pilot?.alive ? "pact" : "bounty");
  return (
    <Dialog title={`A treaty about ${nameOf(target)}`} onClose={onClose}>
      {pilot?.alive && <Choice legend="What kind?" options={KINDS} value={kind} onChange={setKind} />}
      {kind === "promise" ? <SpokenPromise {...props} /> : <Treaty {...props} kind={kind} />}
    </Dialog>
  );
}

/** Its words are the form that rules/promises.py reads. */
function SpokenPromise({ room, view, target, onClose }: Props) {
  const epochs = useNumber("For how many more epochs", usualLength(view));
  const whom = nameOf(target) === standInName(target) ? target : nameOf(target);
  const words = `I will not shoot ${whom} before epoch ${view.epoch + (epochs.value ?? 0) + 1}.`;
  const say = async () => {
    await publish(requirePlayer(), room.topic, "say", words);
    tell("You have given your word, in public.");
    onClose();
  };
  return (
    <>
      <div class="settings terms">
        <NumberField field={epochs} />
      </div>
      <p class={epochs.problem ? "problem" : "outcome"} role="status">
        {epochs.problem ?? `“${words}”`}
      </p>
      <p class="muted">Nothing enforces it. Your record of trust shows whether you kept it.</p>
      <Button class="primary" label="Say it to everyone" disabled={Boolean(epochs.problem)} run={say} />
    </>
  );
}

const epochsLeft = (view: BattleView) => view.settings.max_epochs - view.epoch - 1;
const usualLength = (view: BattleView) => Math.min(epochsLeft(view), Math.ceil(view.settings.max_epochs / 4));

/** What the offerer of a trade should know first. */
function cautionsFor({ view, shape, pilot, target }: Props, points: number) {
  const [mine, theirs] = [pilot?.tank, view.tanks[target]];
  if (!mine) return [];
  const [apart, reach] = [shape.distance(mine.at, theirs.at), Math.min(mine.range, theirs.range)];
  return [
    apart > reach && `You are ${apart} cells apart. It can be accepted only once you are within ${reach}.`,
    points > mine.points && `Offering it shows everyone ${points - mine.points} of your sealed points.`,
  ].filter(Boolean);
}

function Treaty(props: Props & { kind: string }) {
  const { room, view, pilot, target, onClose, kind } = props;
  const epochs = useNumber("For how many more epochs", usualLength(view));
  const chips = useNumber("Chips", 50, 1);
  const gives = useGoods("You give", 1, "hearts");
  const asks = useGoods("You ask", 2, "points");
  const [draftedIn] = useState(view.epoch);
  const until = Math.max(view.epoch, draftedIn + (epochs.value ?? 0));
  const drafts: Record<string, [Action, ...TypedNumber[]]> = {
    pact: [{ do: "offer-pact", target, until, bond: 0 }],
    bonded: [{ do: "offer-pact", target, until, bond: chips.value }, chips],
    trade: [
      { do: "offer-trade", target, until, gives: gives.half, asks: asks.half },
      gives.field,
      asks.field,
    ],
    bounty: [{ do: "post-bounty", target, until, amount: chips.value }, chips],
  };
  const [action, ...fields] = drafts[kind];
  const mistyped = [epochs, ...fields].find((field) => field.problem)?.problem;
  const answer = usePlan(room, mistyped ? null : action);
  const [treaty, cost] = [answer?.plan?.view.treaties.at(-1), answer?.plan?.cost ?? 0];
  const points = kind === "trade" ? gives.half.points : 0;
  const tooFew =
    points > (pilot?.points ?? 0) ? `You have only ${count(pilot?.points ?? 0, "point")} to give.` : null;
  const obstacle = treaty?.obstacle && `This could not be accepted. ${treaty.obstacle}.`;
  const problem = mistyped ?? answer?.problem ?? obstacle ?? tooFew ?? shortOf(cost);
  const left = Math.min(until - view.epoch, epochsLeft(view)) * view.settings.epoch;
  return (
    <>
      <div class="settings terms">
        <NumberField
          field={epochs}
          help={left ? `About ${span(left)}, after this epoch.` : "To the end of this epoch."}
        />
        {fields.includes(chips) && <NumberField field={chips} />}
        {kind === "trade" && <Half goods={gives} />}
        {kind === "trade" && <Half goods={asks} />}
      </div>
      <p class={problem ? "problem" : "outcome"} role="status">
        <Sentence text={problem ?? `${treaty?.terms ?? ".."}.`} />
      </p>
      {kind === "trade" && <p class="warning">{cautionsFor(props, points).join(" ")}</p>}
      <TrustLine player={target} />
      {kind === "bounty" && (
        <p class="muted">
          {hasFullFairPlay(view)
            ? "It is paid when the game ends, unless the target has been revived."
            : "The target could have a friend shoot it, be revived, and share your chips."}
        </p>
      )}
      <Act
        room={room}
        class="primary"
        label={kind === "bounty" ? "Post the bounty" : "Make the offer"}
        cost={cost}
        action={action}
        terms={pilot?.paying(points)}
        disabled={!treaty}
        why={problem}
        onDone={onClose}
      />
    </>
  );
}

function Half({ goods: { field, unit, setUnit } }: { goods: ReturnType<typeof useGoods> }) {
  return (
    <NumberField field={field}>
      <select
        aria-label={`What ${field.label.toLowerCase()}`}
        value={unit}
        onChange={(event) => setUnit(event.currentTarget.value)}
      >
        <option>points</option>
        <option>hearts</option>
      </select>
    </NumberField>
  );
}
