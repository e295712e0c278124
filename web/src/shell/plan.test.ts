import type { AbiFunction } from "viem";
import { expect, test } from "vitest";
import { requireAsAsked, requireOpenToAnyone } from "./plan";

const ANN = "0x00000000000000000000000000000000000000Aa";
const action = { do: "offer-trade", target: ANN.toLowerCase(), gives: { points: 1, hearts: 0 } };
const asked = { id: 7, player: "0xBob", action, mayRepeat: false };
const args = { id: 7, player: "0xBob", target: ANN, gives: [1, 0], round: 3 };
const call = { contract: "Treaties", name: "offer_trade", args };

test("a call may have more arguments than were asked for, and spell a struct as a list", () => {
  expect(() => requireAsAsked([call], asked)).not.toThrow();
});

test.each([{ id: 8 }, { player: ANN }, { target: "0xCy" }, { gives: [0, 1] }, { gives: undefined }])(
  "a call with %o is refused",
  (changed) => {
    expect(() => requireAsAsked([{ ...call, args: { ...args, ...changed } }], asked)).toThrow("not signed");
  },
);

test("another function, no call or a second one is refused, though a claim may take several", () => {
  for (const calls of [[{ ...call, name: "donate" }], [], [call, call]]) {
    expect(() => requireAsAsked(calls, asked)).toThrow("not signed");
  }
  expect(() => requireAsAsked([call, call], { ...asked, mayRepeat: true })).not.toThrow();
});

test("a lead-up is about this room, and names no player", () => {
  const taking = (...names: string[]) =>
    ({ inputs: names.map((name) => ({ name })) }) as unknown as AbiFunction;
  expect(() => requireOpenToAnyone(call, taking("id"), 7)).not.toThrow();
  expect(() => requireOpenToAnyone(call, taking("id"), 8)).toThrow();
  expect(() => requireOpenToAnyone(call, taking("id", "player"), 7)).toThrow();
  expect(() => requireOpenToAnyone(call, taking("key", "expiry"), 7)).toThrow();
});
