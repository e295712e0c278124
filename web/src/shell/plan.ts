/** The arcade turns an action into calls. Before it signs them, the page checks that they are what was asked. */
import type { AbiFunction, Address } from "viem";
import type { Args } from "./abi";
import { Refused } from "./api";
import type { Calls, Effect, PlannedCall } from "./generated";

/** As in a scenario: `{ do: "allocate", pot: 1, amount: 100 }`. */
export type Action = { do: string } & Args;

/** Its `view` is of the room afterwards. */
export type Plan<V = unknown> = Calls & Effect & { view: V };

interface Asked {
  id: number;
  player: Address;
  action: Action;
  /** Only a claim may take more than one call. */
  mayRepeat: boolean;
}

function refuse(): never {
  throw new Refused("The arcade's calls do not match what you asked for, so they were not signed.");
}

export const functionName = (action: Action) => action.do.replaceAll("-", "_");

export function requireAsAsked(calls: PlannedCall[], { id, player, action, mayRepeat }: Asked) {
  if (calls.length === 0 || (calls.length > 1 && !mayRepeat)) refuse();
  const { do: _, ...fields } = action;
  for (const call of calls) {
    if (call.name !== functionName(action)) refuse();
    requireTheSame(call.args, { id, player, ...fields });
  }
}

/** The arguments may have more, such as the round, but none that was given may differ. */
export function requireTheSame(args: Args, given: Args) {
  if (!matches(args, given)) refuse();
}

/** A call that names no player cannot spend or risk anything of theirs. */
export function requireOpenToAnyone(call: PlannedCall, entry: AbiFunction, id: number) {
  const parameters = entry.inputs.map((input) => input.name);
  if (!parameters.includes("id") || parameters.includes("player") || call.args.id !== id) refuse();
}

/** A struct may come as the list of its values, and an address in any case. */
function matches(planned: unknown, given: unknown): boolean {
  if (given === undefined) return true;
  if (!isObject(planned) || !isObject(given)) {
    return !isObject(planned) && String(planned).toLowerCase() === String(given).toLowerCase();
  }
  if (!Array.isArray(planned)) {
    return Object.entries(given).every(([name, value]) => matches((planned as Args)[name], value));
  }
  const values = Object.values(given);
  return planned.length === values.length && values.every((value, n) => matches(planned[n], value));
}

const isObject = (value: unknown) => typeof value === "object" && value !== null;
