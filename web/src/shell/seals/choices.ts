/** A sealed action as the number that its opening holds. core/choices.py does the same. */
import type { ActionKind, FormField, Sealing } from "../generated";
import type { Action } from "../plan";
import { number, sentenceCase } from "../words";

const widthOf = (kind: ActionKind) => BigInt(Math.floor(128 / kind.fields.length));

/** A switch is 0 or 1, and one of several words is its place among them. */
function packed({ name, choices }: FormField, action: Action) {
  return BigInt(
    choices.length ? choices.indexOf(action[name] as string) : (action[name] as number | boolean),
  );
}

function unpacked({ shape, choices }: FormField, value: number) {
  if (shape === "switch") return value === 1;
  return choices.length ? choices[value] : value;
}

export const asANumber = (kind: ActionKind, action: Action) =>
  kind.fields.reduce((sum, field) => (sum << widthOf(kind)) | packed(field, action), 0n);

export function fromANumber(kind: ActionKind, choice: bigint): Action {
  const width = widthOf(kind);
  const values = kind.fields.toReversed().map((field, place) => {
    const value = BigInt.asUintN(Number(width), choice >> (BigInt(place) * width));
    return [field.name, unpacked(field, Number(value))];
  });
  return { do: kind.verb, ...Object.fromEntries(values) };
}

/** Why the rules would pass over a choice. Neither the arcade nor the contract sees it, so the page must check. */
export function faultOf(kind: ActionKind, action: Action, { limits }: Sealing): string | null {
  for (const field of kind.fields) {
    const [least, most] = limits[field.name];
    const value = packed(field, action);
    if (value < least || value > most)
      return `${sentenceCase(field.name)}: give ${number(least)} to ${number(most)}.`;
  }
  return null;
}
