/** One kind of action: its fields, what it would do, and a button with its cost. */

import { useId, useState } from "preact/hooks";
import type { Address } from "viem";
import type { Args } from "../abi";
import { shortOf } from "../chips";
import type { ActionKind, FormField } from "../generated";
import { nameOf } from "../names";
import type { Action } from "../plan";
import { Act } from "../room/Act";
import { usePlan } from "../room/hooks";
import type { Room } from "../room/room";
import { faultOf } from "../seals/choices";
import { asText, attempt, readField } from "../typed";
import { Sentence } from "../ui/Name";
import { count, sentenceCase } from "../words";

interface Props {
  room: Room;
  kind: ActionKind;
  /** A legal one, whose values stand in each field until the player types another. */
  suggested?: Action;
  people: Address[];
}

export function ActionForm({ room, kind, suggested, people }: Props) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const textOf = (field: FormField) => typed[field.name] ?? asText(suggested?.[field.name]);
  const read = attempt<Args>(() =>
    Object.fromEntries(kind.fields.map((field) => [field.name, readField(field, textOf(field))])),
  );
  const values = read.value ?? {};
  const action = { do: kind.verb, ...values };
  const isFilled = kind.fields.every((field) => !field.required || values[field.name] !== undefined);
  const sealing = room.isSealed(action) ? room.view.value?.sealing : undefined;
  const mistyped = read.problem ?? (sealing && isFilled ? faultOf(kind, action, sealing) : null);
  const answer = usePlan(room, isFilled && !mistyped ? action : null);
  const [plan, problem] = [answer?.plan, mistyped ?? answer?.problem];
  const paying = sealing ? "with a deposit of" : "paying";
  const label =
    sentenceCase(kind.verb) + (plan && plan.cost > 0 ? `, ${paying} ${count(plan.cost, "chip")}` : "");
  return (
    <form class="action" aria-label={sentenceCase(kind.verb)}>
      <div class="row wrap">
        {kind.fields.map((field) => (
          <Input
            key={field.name}
            field={field}
            text={textOf(field)}
            people={people}
            onChange={(text) => setTyped({ ...typed, [field.name]: text })}
          />
        ))}
        <Act
          room={room}
          action={action}
          class="primary grow"
          submits
          label={label}
          cost={plan?.cost}
          disabled={!plan}
          why={problem ?? shortOf(plan?.cost ?? 0)}
          onDone={() => setTyped({})}
        />
      </div>
      <p class="muted" role="status">
        <Sentence text={problem ?? shortOf(plan?.cost ?? 0) ?? kind.help} />
      </p>
    </form>
  );
}

interface InputProps {
  field: FormField;
  text: string;
  people: Address[];
  onChange: (text: string) => void;
}

function Input({ field, text, people, onChange }: InputProps) {
  const id = useId();
  const choices = choicesOf(field, people, text);
  return (
    <div class="setting" title={field.help}>
      <label for={id}>{sentenceCase(field.name)}</label>
      {choices ? (
        <select id={id} value={text} onChange={(event) => onChange(event.currentTarget.value)}>
          <option value="" />
          {choices.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      ) : (
        <input
          id={id}
          inputMode={field.shape === "number" ? "numeric" : "text"}
          autocomplete="off"
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </div>
  );
}

/** Each is a value and its label. Null is for a field that is typed. */
function choicesOf(field: FormField, people: Address[], chosen: string): string[][] | null {
  if (field.shape === "switch") {
    return [
      ["true", "Yes"],
      ["false", "No"],
    ];
  }
  if (field.shape === "player") {
    const everyone = new Set(chosen ? [...people, chosen] : people);
    return [...everyone].map((player) => [player, nameOf(player)]);
  }
  return field.choices.length ? field.choices.map((choice) => [choice, choice]) : null;
}
