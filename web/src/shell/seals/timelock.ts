/** drand's time-lock scheme on BN254. chain/timelock.py describes it, and does the same. */
import type { Fp12 } from "@noble/curves/abstract/tower.js";
import { bn254 } from "@noble/curves/bn254.js";
import { bytesToBigInt, concat, type Hex, hexToBigInt, keccak256, slice, toBytes, toHex } from "viem";
import { hashToCurve } from "./hash-to-curve";

const { Fr } = bn254.fields;
type G1 = ReturnType<typeof hashToCurve>;

/** noble's pairing is the usual one to the power 2x(6x^2 + 3x + 1), so a point is first scaled by the inverse of that. */
const X = 4965661367192848881n;
const SCALE = Fr.inv(Fr.create(2n * X * (6n * X * X + 3n * X + 1n)));

export const words = (...numbers: (number | bigint)[]) =>
  concat(numbers.map((each) => toHex(each, { size: 32 })));

const xor = (a: Hex, b: Hex) => words(hexToBigInt(a) ^ hexToBigInt(b));
const hash = (tag: string, ...parts: Hex[]) => keccak256(concat([toHex(tag), ...parts]));

/** The last part of a lock. Masking it again gives the word back. */
const masked = (word: Hex, sigma: Hex) => xor(word, hash("IBE-H4", sigma));

/** Encrypts 32 bytes to a round. `key` is the beacon's, in EIP-197's order, and `sigma` is secret and used once. */
export function lock(key: bigint[], round: bigint, word: Hex, sigma: Hex): Hex {
  const r = scalar(sigma, word);
  const { x, y } = bn254.G2.Point.BASE.multiply(r).toAffine();
  const identity = hashToCurve(keccak256(toHex(round, { size: 8 }), "bytes"));
  const paired = pair(identity.multiply(r), key);
  return concat([words(x.c1, x.c0, y.c1, y.c0), xor(sigma, mask(paired)), masked(word, sigma)]);
}

/** The word in a lock, for whoever made it. */
export const unlockWithSigma = (locked: Hex, sigma: Hex) => masked(slice(locked, 160), sigma);

function pair(point: G1, [xImaginary, xReal, yImaginary, yReal]: bigint[]) {
  const inG2 = bn254.G2.Point.fromAffine({
    x: { c0: xReal, c1: xImaginary },
    y: { c0: yReal, c1: yImaginary },
  });
  return bn254.pairing(point.multiply(SCALE), inG2);
}

/** A hash of both that is below the group's order. */
function scalar(sigma: Hex, word: Hex) {
  const seed = hash("IBE-H3", sigma, word);
  for (let attempt = 1; ; attempt++) {
    const hashed = keccak256(concat([Uint8Array.of(attempt & 255, attempt >> 8), toBytes(seed)]), "bytes");
    hashed[0] >>= 2;
    if (bytesToBigInt(hashed) < Fr.ORDER) return bytesToBigInt(hashed);
  }
}

/** The hash of a pairing's result, written with its highest part first. */
function mask({ c0, c1 }: Fp12) {
  const parts = [c1.c2, c1.c1, c1.c0, c0.c2, c0.c1, c0.c0].map((part) => words(part.c1, part.c0));
  return hash("IBE-H2", ...parts);
}
