/** NaCl's `crypto_box`, put together from its parts as the noble libraries document it. */
import { hsalsa, xsalsa20poly1305 } from "@noble/ciphers/salsa.js";
import { randomBytes, u8, u32 } from "@noble/ciphers/utils.js";
import { x25519 } from "@noble/curves/ed25519.js";

const NONCE = 24;
const SIGMA = new TextEncoder().encode("expand 32-byte k");

export const publicKey = (secret: Uint8Array) => x25519.getPublicKey(secret);

function sharedKey(secret: Uint8Array, theirs: Uint8Array) {
  const key = new Uint32Array(8);
  hsalsa(u32(SIGMA), u32(x25519.getSharedSecret(secret, theirs)), new Uint32Array(4), key);
  return u8(key);
}

/** The nonce, then the box. */
export function seal(secret: Uint8Array, theirs: Uint8Array, message: Uint8Array) {
  const nonce = randomBytes(NONCE);
  return Uint8Array.of(...nonce, ...xsalsa20poly1305(sharedKey(secret, theirs), nonce).encrypt(message));
}

export function open(secret: Uint8Array, theirs: Uint8Array, sealed: Uint8Array) {
  return xsalsa20poly1305(sharedKey(secret, theirs), sealed.slice(0, NONCE)).decrypt(sealed.slice(NONCE));
}
