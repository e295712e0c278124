import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { attempt, readNumber } from "../typed";
import { number } from "../words";

/** The text stays as it was typed. `value` is undefined while there is a `problem` with it. */
export interface TypedNumber {
  label: string;
  text: string;
  value?: number;
  problem?: string;
  set: (text: string | number) => void;
}

export function typedNumber(
  label: string,
  text: string,
  set: TypedNumber["set"],
  least = 0,
  most = Infinity,
): TypedNumber {
  const { value, problem } = attempt(() => readNumber(label, text));
  if (value !== undefined && (value < least || value > most)) {
    const range = most === Infinity ? `at least ${number(least)}` : `${number(least)} to ${number(most)}`;
    return { label, text, set, problem: `${label}: give ${range}.` };
  }
  return { label, text, set, value, problem };
}

export function useNumber(label: string, initial: number, least = 0): TypedNumber {
  const [text, setText] = useState(String(initial));
  return typedNumber(label, text, (next) => setText(String(next)), least);
}

/** The box alone, for a row that shows the problem elsewhere. */
export function NumberInput({ field, id }: { field: TypedNumber; id?: string }) {
  return (
    <input
      id={id}
      class="number"
      inputMode="numeric"
      autocomplete="off"
      aria-label={field.label}
      aria-invalid={field.problem !== undefined}
      value={field.text}
      onInput={(event) => field.set(event.currentTarget.value)}
    />
  );
}

interface Props {
  field: TypedNumber;
  help?: string;
  /** Shown beside the number. */
  children?: ComponentChildren;
}

export function NumberField({ field, help, children }: Props) {
  const id = useId();
  return (
    <div class="setting number-field">
      <label for={id}>{field.label}</label>
      <div class="row">
        <NumberInput id={id} field={field} />
        {children}
      </div>
      <small class={field.problem ? "warning" : ""}>{field.problem ?? help}</small>
    </div>
  );
}
