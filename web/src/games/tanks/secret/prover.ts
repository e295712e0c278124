/** Proofs of secret transfers, as Vault.vy checks them. Every proof draws fresh randomness. */
import { weierstrass } from "@noble/curves/abstract/weierstrass.js";
import { bytesToNumberBE, concatBytes, numberToBytesBE, randomBytes } from "@noble/curves/utils.js";
import { keccak_256 } from "@noble/hashes/sha3.js";

export type Pair = readonly [bigint, bigint];
export type Ciphertext = readonly [Pair, Pair];

export interface Statement {
  /** The chain, contract, game, kind of call, tank, nonce, deposit and withdrawal. */
  header: bigint[];
  /** Of the amount, and of the new balance. */
  bits: [number, number];
  vault: Ciphertext;
  slots: { tank: bigint; key: Pair; getsIt: boolean }[];
}

const P = 21888242871839275222246405745257275088696311157297823662689037894645226208583n;
const Q = 21888242871839275222246405745257275088548364400416034343698204186575808495617n;
const Curve = weierstrass({ p: P, n: Q, h: 1n, a: 0n, b: 3n, Gx: 1n, Gy: 2n });
type Point = typeof Curve.BASE;

const DOMAIN = new TextEncoder().encode("Parlour secret points 1");
const point = ([x, y]: Pair) => (x || y ? Curve.fromAffine({ x, y }) : Curve.ZERO);
const pair = (of: Point): Pair => (of.is0() ? [0n, 0n] : [of.toAffine().x, of.toAffine().y]);
const G = point([1n, 2n]);
const H = point([
  14613162279834988144359548035000183047393911672272565900803768053512194004194n,
  1724678092477148454450060880149847893284725869545938229840389506133469864502n,
]);

const scalar = (value: bigint) => Curve.Fn.create(value);
const random = () => scalar(bytesToNumberBE(randomBytes(48)));
const words = (numbers: readonly bigint[]) =>
  concatBytes(...numbers.map((number) => numberToBytesBE(number, 32)));
const sum = (...terms: [Point, bigint][]) =>
  terms.reduce((total, [base, times]) => total.add(base.multiplyUnsafe(scalar(times))), Curve.ZERO);

/** `seed` is the player's secret for this one game. */
const secretFor = (seed: Uint8Array) => (bytesToNumberBE(seed) % (Q - 1n)) + 1n;

const keyOf = (secret: bigint) => sum([H, Curve.Fn.inv(secret)]);

export const publicKey = (seed: Uint8Array) => pair(keyOf(secretFor(seed)));

export const merged = (a: Ciphertext, b: Ciphertext): Ciphertext => [
  pair(point(a[0]).add(point(b[0]))),
  pair(point(a[1]).add(point(b[1]))),
];

export function decrypt(seed: Uint8Array, [c, d]: Ciphertext, most: number): number {
  let left = point(c).subtract(sum([point(d), secretFor(seed)]));
  for (let value = 0; value <= most; value++, left = left.subtract(G)) if (left.is0()) return value;
  throw new Error("This key does not open your tank's sealed points.");
}

/** `balance` is what the vault will hold afterwards. */
export function prove(
  seed: Uint8Array,
  { header, bits, vault, slots }: Statement,
  amount: number,
  balance: number,
): bigint[] {
  const secret = secretFor(seed);
  const key = keyOf(secret);
  const sizes = [...bits, slots.length].map(BigInt);
  let transcript = keccak_256(DOMAIN);
  // Each part commits now, and answers once the one challenge is known.
  const answers: ((e: bigint) => bigint[])[] = [];
  const absorb = (...parts: (bigint | Point)[]) => {
    const numbers = parts.flatMap((part) => (typeof part === "bigint" ? [part] : pair(part)));
    transcript = keccak_256(concatBytes(transcript, words(numbers)));
  };

  /** The branch that is false is simulated, under a share of the challenge that is chosen first. */
  function either(c: Point, x: Point, isX: boolean, witness: bigint) {
    const [nonce, falseE, falseZ] = [random(), random(), random()];
    const [real, fake] = [sum([H, nonce]), sum([H, falseZ], [isX ? c : c.subtract(x), falseE])];
    absorb(c, ...(isX ? [fake, real] : [real, fake]));
    answers.push((e) => {
      const trueE = scalar(e - falseE);
      const trueZ = scalar(nonce - trueE * witness);
      return [...pair(c), ...(isX ? [falseE, falseZ, trueZ] : [trueE, trueZ, falseZ])];
    });
  }

  function handle(tank: bigint, to: Point, c: Point, value: bigint, blind: bigint) {
    const [d, forValue, forBlind] = [sum([to, blind]), random(), random()];
    absorb(tank, to, c, d, sum([G, forValue], [H, forBlind]), sum([to, forBlind]));
    answers.push((e) => [...pair(d), scalar(forValue - e * value), scalar(forBlind - e * blind)]);
  }

  function inBits(value: number, length: number): [Point, bigint] {
    let [total, totalBlind] = [Curve.ZERO, 0n];
    for (let place = length - 1; place >= 0; place--) {
      const [bit, blind] = [(value >> place) & 1, random()];
      const commitment = sum([G, BigInt(bit)], [H, blind]);
      either(commitment, G, bit === 1, blind);
      [total, totalBlind] = [total.double().add(commitment), 2n * totalBlind + blind];
    }
    return [total, totalBlind];
  }

  absorb(...header, ...sizes, key, ...vault.flat());
  const [whole, wholeBlind] = inBits(amount, bits[0]);
  const [kept, keptBlind] = inBits(balance, bits[1]);
  let blinds = keptBlind;
  for (const { tank, key: to, getsIt } of slots) {
    const [value, blind] = [BigInt(getsIt ? amount : 0), random()];
    const sealed = sum([G, value], [H, blind]);
    either(sealed, whole, getsIt, getsIt ? blind - wholeBlind : blind);
    handle(tank, point(to), sealed, value, blind);
    blinds += blind;
  }
  handle(header[4], key, kept, BigInt(balance), keptBlind);
  const [forSecret, forBlind] = [random(), random()];
  absorb(sum([key, forSecret]), sum([point(vault[1]), forSecret], [H, forBlind]));
  const e = scalar(bytesToNumberBE(transcript));
  const last = [scalar(forSecret - e * secret), scalar(forBlind + e * blinds)];
  return [e, ...sizes.slice(0, 2), ...answers.flatMap((answer) => answer(e)), ...last];
}
