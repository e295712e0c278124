/** Drafting a treaty with a tank, which is read back as a sentence before it is sent. */
import { useState } from "preact/hooks";
import type { Address } from "viem";
import type { Action } from "../../shell/plan";
import { usePlan } from "../../shell/room";
import { Choice } from "../../shell/ui/Choice";
import { Dialog } from "../../shell/ui/Dialog";
import { nameOf, Sentence } from "../../shell/ui/Name";
import { NumberField } from "../../shell/ui/NumberField";
import { count, span } from "../../shell/words";
import type { Pilot } from "./pilot";
import type { BattleRoom, BattleView } from "./state";

interface Props {
  room: BattleRoom;
  view: BattleView;
  pilot: Pilot | null;
  target: Address;
}

const KINDS = [
  { value: "pact", label: "Pact" },
  { value: "bonded", label: "Bonded pact" },
  { value: "trade", label: "Trade" },
  { value: "bounty", label: "Bounty" },
];

export function Offer(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {props.pilot?.alive ? "Treaty…" : "Bounty…"}
      </button>
      {open && <Draft {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

type Goods = { amount: number; unit: string };

const half = ({ amount, unit }: Goods) => ({
  points: unit === "points" ? amount : 0,
  hearts: unit === "hearts" ? amount : 0,
});

function Draft({ room, view, pilot, target, onClose }: Props & { onClose: () => void }) {
  const [kind, setKind] = useState(pilot?.alive ? "pact" : "bounty");
  const [epochs, setEpochs] = useState(10);
  const [chips, setChips] = useState(50);
  const [gives, setGives] = useState({ amount: 1, unit: "hearts" });
  const [asks, setAsks] = useState({ amount: 2, unit: "points" });
  const terms = { target, until: view.epoch + epochs };
  const actions: Record<string, Action> = {
    pact: { do: "offer-pact", ...terms, bond: 0 },
    bonded: { do: "offer-pact", ...terms, bond: chips },
    trade: { do: "offer-trade", ...terms, gives: half(gives), asks: half(asks) },
    bounty: { do: "post-bounty", ...terms, amount: chips },
  };
  const action = actions[kind];
  const answer = usePlan(room, action);
  const send = async () => {
    const price = kind === "trade" ? half(gives).points : 0;
    if (await (pilot ? pilot.order(action, price) : room.act(action))) onClose();
  };
  return (
    <Dialog title={`A treaty about ${nameOf(target)}`} onClose={onClose}>
      {pilot?.alive && <Choice legend="What kind?" options={KINDS} value={kind} onChange={setKind} />}
      <div class="settings">
        <NumberField
          label="For how many epochs"
          value={epochs}
          onChange={setEpochs}
          help={`About ${span(epochs * view.settings.epoch)}.`}
        />
        {(kind === "bonded" || kind === "bounty") && (
          <NumberField label="Chips" value={chips} onChange={setChips} />
        )}
        {kind === "trade" && <Half label="You give" goods={gives} onChange={setGives} />}
        {kind === "trade" && <Half label="You ask" goods={asks} onChange={setAsks} />}
      </div>
      <p class={answer?.problem ? "problem" : "outcome"} role="status">
        {answer?.problem ?? <Sentence text={`${answer?.plan?.view.treaties.at(-1)?.terms ?? ".."}.`} />}
      </p>
      {kind === "bounty" && (
        <p class="muted">The target could have a friend shoot it, be revived, and share your chips.</p>
      )}
      <button type="button" class="primary" disabled={!answer?.plan} onClick={send}>
        {kind === "bounty" ? "Post the bounty" : "Make the offer"}
        {answer?.plan?.cost ? ` for ${count(answer.plan.cost, "chip")}` : ""}
      </button>
    </Dialog>
  );
}

function Half({ label, goods, onChange }: { label: string; goods: Goods; onChange: (goods: Goods) => void }) {
  return (
    <NumberField label={label} value={goods.amount} onChange={(amount) => onChange({ ...goods, amount })}>
      <select
        aria-label={`What ${label.toLowerCase()}`}
        value={goods.unit}
        onChange={(e) => onChange({ ...goods, unit: e.currentTarget.value })}
      >
        <option>points</option>
        <option>hearts</option>
      </select>
    </NumberField>
  );
}
