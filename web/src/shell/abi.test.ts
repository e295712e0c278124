import { parseAbi } from "viem";
import { expect, test } from "vitest";
import { functionFor, inOrder } from "./abi";

const abi = parseAbi([
  "function create(address player)",
  "function create(address player, (bool fair_play, uint256 cap) options)",
]);

test("the longest form that the arguments fill is chosen", () => {
  expect(functionFor(abi, "create", { player: "0x1", other: 1 }).inputs).toHaveLength(1);
  expect(functionFor(abi, "create", { player: "0x1", options: {} }).inputs).toHaveLength(2);
  expect(() => functionFor(abi, "create", {})).toThrow("no function create");
});

test("a struct's values are put in the contract's order", () => {
  const args = { options: { cap: 5, unknown: 1, fair_play: true }, player: "0x1" };
  expect(inOrder(abi[1].inputs, args)).toEqual(["0x1", [true, 5]]);
});
