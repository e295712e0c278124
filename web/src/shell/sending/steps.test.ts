import { expect, test } from "vitest";
import cases from "../../../../tests/chain/move_cases.json";
import { type Answer, nextStep, type Sighting } from "./steps";

test.each(cases)("$why", ({ seen, answers, held, late, step }) => {
  for (const answer of answers)
    for (const mayBeHeld of held)
      for (const isLate of late)
        expect(nextStep(seen as Sighting, answer as Answer, mayBeHeld, isLate)).toBe(step);
});
