import { expect, test } from "vitest";
import { ago, count, period, span, timer } from "./words";

test("a span has its two largest units", () => {
  expect([0, 1, 90, 3600, 90_061].map(span)).toEqual([
    "0 seconds",
    "1 second",
    "1 minute 30 seconds",
    "1 hour",
    "1 day 1 hour",
  ]);
  expect([86_400, 172_800].map(period)).toEqual(["day", "2 days"]);
});

test("a timer rounds up, and stops at nothing", () => {
  expect([-3, 0.2, 61, 3660, 90_000].map(timer)).toEqual(["0:00", "0:01", "1:01", "1h 1m", "1d 1h"]);
  expect([5, 120, 200_000].map(ago)).toEqual(["now", "2m", "2d"]);
});

test("a count has its plural", () => {
  expect([count(1, "chip"), count(1200, "chip")]).toEqual(["1 chip", "1,200 chips"]);
});
