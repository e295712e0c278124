import type { Hex } from "viem";
import { expect, test } from "vitest";
import vector from "../../../../tests/chain/timelock_vector.json";
import { lock, unlockWithSigma } from "./timelock";

test("a lock for a real round of drand's evmnet is the one that Python makes, and that the round's signature opens", () => {
  const [word, sigma] = [vector.word as Hex, vector.sigma as Hex];
  expect(lock(vector.key.map(BigInt), BigInt(vector.round), word, sigma)).toBe(vector.lock);
  expect(unlockWithSigma(vector.lock as Hex, sigma)).toBe(word);
});
