/** A key sealed under a passphrase, so that a player can sign in anywhere. The passphrase never leaves the page. */

import { xsalsa20poly1305 } from "@noble/ciphers/salsa.js";
import { scryptAsync } from "@noble/hashes/scrypt.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes } from "@noble/hashes/utils.js";
import { api, Refused } from "../api";
import { arcade } from "../arcade";
import type { SealedKey } from "../generated";
import { findPlayers } from "../names";
import { type Player, publish, signIn } from "../player";
import { payAVisit } from "../visit";

const SHORTEST = 10;
const NONCE = 24;
/** 64 MB, and about a second on a phone. */
const SLOW_HASH = { N: 2 ** 16, r: 8, p: 1, dkLen: 64 };

/** The arcade is shown the proof, from which the seal cannot be worked out. */
async function derive(address: string, passphrase: string) {
  const tidy = passphrase.normalize("NFKC").trim().replace(/\s+/g, " ");
  const both = await scryptAsync(tidy, `Parlour passphrase 1\n${arcade.id}\n${address}`, SLOW_HASH);
  return { seal: both.slice(0, 32), proof: both.slice(32) };
}

export async function setPassphrase(player: Player, passphrase: string) {
  if (passphrase.trim().length < SHORTEST) {
    throw new Refused(
      `A passphrase has at least ${SHORTEST} characters. Four unrelated words make a good one.`,
    );
  }
  const [{ seal, proof }, nonce] = [await derive(player.address, passphrase), randomBytes(NONCE)];
  const sealed = xsalsa20poly1305(seal, nonce).encrypt(hexToBytes(player.secret.slice(2)));
  await publish(
    player,
    "arcade",
    "sealed-key",
    `${bytesToHex(sha256(proof))} ${bytesToHex(nonce)}${bytesToHex(sealed)}`,
  );
  await payAVisit(player);
}

export async function removePassphrase(player: Player) {
  await publish(player, "arcade", "sealed-key", "");
  await payAVisit(player);
}

export async function signInByPassphrase(typedName: string, passphrase: string) {
  const wanted = typedName.trim().replace(/\s+/g, " ");
  const [[address, name] = []] = Object.entries(await findPlayers(wanted));
  if (!address || name?.localeCompare(wanted, "en", { sensitivity: "accent" }) !== 0) {
    throw new Refused(`Nobody here is called ${wanted}. If the host has renamed you, use your new name.`);
  }
  const { seal, proof } = await derive(address, passphrase);
  const sealed = hexToBytes(
    (await api<SealedKey>("sign-in", { player: address, proof: bytesToHex(proof) })).sealed,
  );
  const secret =
    `0x${bytesToHex(xsalsa20poly1305(seal, sealed.slice(0, NONCE)).decrypt(sealed.slice(NONCE)))}` as const;
  signIn({ secret, name });
}
