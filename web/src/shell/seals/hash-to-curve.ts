/** RFC 9380's hash to BN254's G1, as drand's `evmnet` uses it. chain/bls.py does the same. */
import { hash_to_field } from "@noble/curves/abstract/hash-to-curve.js";
import { bn254 } from "@noble/curves/bn254.js";
import { keccak_256 } from "@noble/hashes/sha3.js";

const { Fp } = bn254.fields;
const DST = "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_";

const rootOf = (square: bigint) => Fp.pow(square, (Fp.ORDER + 1n) / 4n);
const withParity = (value: bigint, parity: bigint) => (value % 2n === parity ? value : Fp.neg(value));

/** The constants of the Shallue-van de Woestijne map, for y^2 = x^3 + 3 and Z = 1. */
const C2 = Fp.neg(Fp.inv(2n));
const C3 = withParity(rootOf(Fp.neg(12n)), 0n);
const C4 = Fp.neg(Fp.div(16n, 3n));

function mapToCurve(u: bigint) {
  const [minus, plus] = [Fp.create(1n - 4n * u * u), Fp.create(1n + 4n * u * u)];
  const inverse = Fp.pow(Fp.mul(minus, plus), Fp.ORDER - 2n);
  const offset = u * minus * inverse * C3;
  const candidates = [C2 - offset, C2 + offset, 1n + C4 * (plus * plus * inverse) ** 2n].map((x) =>
    Fp.create(x),
  );
  const ySquared = (x: bigint) => Fp.create(x ** 3n + 3n);
  const x = candidates.find((each) => Fp.sqr(rootOf(ySquared(each))) === ySquared(each)) as bigint;
  return bn254.G1.Point.fromAffine({ x, y: withParity(rootOf(ySquared(x)), u % 2n) });
}

export function hashToCurve(message: Uint8Array) {
  const options = { DST, p: Fp.ORDER, m: 1, k: 128, expand: "xmd", hash: keccak_256 } as const;
  const [[first], [second]] = hash_to_field(message, 2, options);
  return mapToCurve(first).add(mapToCurve(second));
}
