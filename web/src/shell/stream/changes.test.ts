import { expect, test } from "vitest";
import { apply } from "./changes";

test("a change sets, splices or deletes, and null is a value", () => {
  const state = { turn: "X", seats: ["a", "b", "c"], votes: { a: 1 } };
  apply(state, [
    { path: ["turn"], value: null },
    { path: ["seats"], splice: [1, 1] },
    { path: ["votes", "a"] },
    { path: ["votes", "b"], value: 2 },
  ]);
  expect(state).toEqual({ turn: null, seats: ["a", "c"], votes: { b: 2 } });
});
