import { expect, test } from "vitest";
import { readField, readList, readNumber } from "./typed";

test.each(["1000", "1,000", " 1 000 ", "1\u00a0000", "1'000", "１０００"])("%s is a thousand", (typed) => {
  expect(readNumber("Fee", typed)).toBe(1000);
});

test.each(["10.5", "1.000", "1,00", "1e3", "ten", ""])("%s is refused under the field's name", (typed) => {
  expect(() => readNumber("Fee", typed)).toThrow(/^Fee: /);
});

test.each(["70, 30", "70,30", "70 30", "70/30", "70%, 30%,"])("%s is two numbers", (typed) => {
  expect(readList("Prizes", typed, false)).toEqual([70, 30]);
});

test("a name keeps its spaces, and may be all digits", () => {
  expect(readList("Governors", "Ann Lee, 007", true)).toEqual(["Ann Lee", "007"]);
});

test("a time is seconds, or is left for the arcade to read", () => {
  const field = { name: "lobby", shape: "number", is_time: true, holds_players: false } as const;
  expect(["3,600", "30m", " "].map((typed) => readField(field, typed))).toEqual([3600, "30m", undefined]);
});
