import { expect, test } from "vitest";
import { asText, fromText } from "./typed";

test.each([
  ["number", 12],
  ["switch", false],
  ["list", [3, 4]],
  ["text", "007"],
  ["number", undefined],
] as const)("a %s comes back from its input as %o", (shape, value) => {
  expect(fromText({ shape }, asText(value))).toEqual(value);
});

test("what is not exactly a whole number stays text, for the arcade to refuse", () => {
  for (const typed of ["1,000", "1e3", "2.5", "9007199254740993"]) {
    expect(fromText({ shape: "number" }, typed)).toBe(typed);
  }
});
