/** Matching named arguments to a contract's functions. */
import type { Abi, AbiFunction, AbiParameter } from "viem";
import { Refused } from "./api";

export type Args = Record<string, unknown>;

/** A function with default arguments has several forms. This is the longest that `args` can fill. */
export function functionFor(abi: Abi, name: string, args: Args): AbiFunction {
  const [longest] = abi
    .filter((entry) => entry.type === "function")
    .filter((form) => form.name === name && form.inputs.every((input) => (input.name ?? "") in args))
    .toSorted((a, b) => b.inputs.length - a.inputs.length);
  if (!longest) throw new Refused(`The contract has no function ${name} that takes those arguments.`);
  return longest;
}

export function inOrder(parameters: readonly AbiParameter[], args: Args): unknown[] {
  return parameters.map((parameter) => {
    const value = args[parameter.name as string];
    if (!("components" in parameter)) return value;
    if (parameter.type === "tuple") return inOrder(parameter.components, value as Args);
    return (value as Args[]).map((item) => inOrder(parameter.components, item));
  });
}
