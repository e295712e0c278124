/** Who is playing in this browser. The key is made here, and leaves only in the rejoin link. */
import { signal } from "@preact/signals";
import {
  type Address,
  concat,
  type Hex,
  isHex,
  keccak256,
  type LocalAccount,
  recoverMessageAddress,
  toHex,
} from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { api, isProblem, Offline, Refused } from "./api";
import { arcade, linkTo } from "./arcade";
import { openPurse } from "./chips";
import { closeTheStorage, forgetStored, keptSwitch, recall, remember, storedNames } from "./storage";
import { complain, tell } from "./toasts";

export interface Player {
  address: Address;
  signer: LocalAccount;
  secret: Hex;
  name: string;
  /** On a public chain the player is a wallet, and the signer is a session key. */
  owner?: {
    address: Address;
    seed: Hex;
    wallet: string;
    /** The wallet cannot give the seed again, so the player must keep it as a recovery code. */
    needsCode?: boolean;
  };
  /** For a seat that was lent: the signer is a session key for one room, with a few of the lender's secrets. */
  seat?: { lender: Address; topic: string; secrets: Record<string, string> };
}

export interface SignedRecord {
  topic: string;
  kind: string;
  player: Address;
  serial: number;
  body: string;
  signature: Hex;
}

type Kept = Pick<Player, "secret" | "name" | "owner" | "seat">;

export const rejoinLinkIsUnseen = keptSwitch("rejoin-link-is-unseen", false);
export const me = signal<Player | null>(null);

/** Every key that has played here and has not signed out, the current one first. */
export const keptPlayers = () => recall<Kept[]>("players", []);

export function playerOf({ secret, name, owner, seat }: Kept): Player {
  const signer = privateKeyToAccount(secret);
  return { address: seat?.lender ?? owner?.address ?? signer.address, signer, secret, name, owner, seat };
}

export function become({ secret, name, owner, seat }: Kept) {
  if (
    !remember("players", [
      { secret, name, owner, seat },
      ...keptPlayers().filter((kept) => kept.secret !== secret),
    ])
  ) {
    complain(
      new Error("This browser will not keep your key. Save your rejoin link, or you will lose your seat."),
    );
  }
  me.value = playerOf({ secret, name, owner, seat });
  openPurse(me.value);
}

/** Drops all that this device keeps of a player, but for their key. */
export function forgetOnThisDevice(player: Player) {
  const address = player.seat ? player.signer.address : player.address;
  for (const name of storedNames().filter((each) => each.endsWith(address))) forgetStored(name);
}

/** Drops a player's key and their state from this device, and goes back to whoever played here before. */
export function signOut(player: Player) {
  forgetOnThisDevice(player);
  remember(
    "players",
    keptPlayers().filter((kept) => kept.secret !== player.secret),
  );
  closeTheStorage();
  location.assign("/");
}

/** For a name that was changed elsewhere. */
export function noteMyName(name: string) {
  const player = me.peek();
  if (!player || player.name === name) return;
  remember(
    "players",
    keptPlayers().map((kept) => (kept.secret === player.secret ? { ...kept, name } : kept)),
  );
  me.value = { ...player, name };
}

export function restorePlayer() {
  const [kept] = keptPlayers();
  if (kept) become(kept);
  addEventListener("storage", () => {
    const hasSignedOut = me.peek() && !keptPlayers().some(({ secret }) => secret === me.peek()?.secret);
    if (!hasSignedOut) return;
    closeTheStorage(); // They did so in another tab.
    location.assign("/");
  });
  const useLink = () => {
    const fragment = location.hash;
    if (!fragment.startsWith("#key=") || arcade.policy.sign_in !== "name") return;
    history.replaceState(null, "", location.pathname + location.search);
    rejoin(fragment).catch(complain);
  };
  useLink();
  addEventListener("hashchange", useLink);
}

export async function join(name: string) {
  // The key is kept before the name is taken, so that a lost reply cannot strand the name.
  const secret = recall<Hex | null>("unnamed", null) ?? generatePrivateKey();
  remember("unnamed", secret);
  await rename(playerOf({ secret, name }), name);
  remember("unnamed", null);
  rejoinLinkIsUnseen.set(true);
}

export async function rename(player: Player, typed: string) {
  const name = typed.trim().replace(/\s+/g, " ");
  await publish(player, "arcade", "name", name);
  become({ ...player, name });
}

function isKey(digits: string) {
  try {
    return Boolean(privateKeyToAccount(`0x${digits}`));
  } catch {
    return false;
  }
}

export function playerInLink(link: string): Player {
  const digits = link.trim().match(/(?:^|key=)(?:0x)?([0-9a-f]{64})$/i)?.[1];
  if (!digits || !isKey(digits))
    throw new Refused("That is not a whole rejoin link. It ends in #key= and 64 letters and digits.");
  return playerOf({ secret: `0x${digits.toLowerCase()}`, name: "" });
}

export async function rejoin(link: string) {
  const player = playerInLink(link);
  const named = (await findRecords("arcade", "name", player.address))[0];
  if (!named && (await findRecords("arcade", "forget", player.address)).length === 0)
    throw new Refused("Nobody has played here with that link. It may be from another arcade.");
  signIn({ secret: player.secret, name: named?.body ?? standInName(player.address) });
}

/** Plays as somebody who has played before, and says so if that takes another player's place. */
export function signIn(kept: Kept) {
  const before = me.peek();
  become(kept);
  if (before && before.secret !== kept.secret)
    tell(`You are now playing as ${kept.name}. To go back to ${before.name}, tap your chips.`);
}

export const standInName = (address: string) => `Player ${address.slice(-4)}`;

export const rejoinLink = (player: Player) => linkTo(`/#key=${player.secret.slice(2)}`);

export function requirePlayer(): Player {
  if (me.value) return me.value;
  document.getElementById("name")?.focus();
  throw new Refused(arcade.policy.sign_in === "name" ? "Pick a name first." : "Connect a wallet first.");
}

export const seedRequest = () =>
  ({
    domain: { name: "Parlour", version: "1" },
    types: {
      Seed: [
        { name: "purpose", type: "string" },
        { name: "deployment", type: "string" },
      ],
    },
    primaryType: "Seed",
    message: { purpose: "Unlock my private messages and secrets in Parlour", deployment: arcade.id },
  }) as const;

/** The root of a player's other secrets. It follows from their key or wallet, so any device finds it again. */
export const seedOf = async (player: Player) =>
  player.owner?.seed ?? keccak256(await player.signer.signTypedData(seedRequest()));

/** How a secret that is handed over is labelled. */
export const labelOf = (purpose: Hex) => keccak256(purpose).slice(2, 18);

/** The player's secret for a purpose, which is given as text or as bytes in hex. */
export async function derive(player: Player, purpose: string): Promise<Hex> {
  const bytes = isHex(purpose) ? purpose : toHex(purpose);
  if (!player.seat) return keccak256(concat([await seedOf(player), bytes]));
  const secret = player.seat.secrets[labelOf(bytes)];
  if (!secret) throw new Refused(`Only ${player.name} can do that. You are playing their seat.`);
  return `0x${secret}`;
}

/** Signs records in a session. It comes from the seed, so it outlives any one session. */
export const recordKeyOf = async (player: Player) =>
  privateKeyToAccount(await derive(player, "Parlour records 1"));

let serial = 0;

type Signing = (text: string) => Promise<Hex>;

export async function signRecord(player: Player, topic: string, kind: string, body: string, sign?: Signing) {
  const signer = player.owner ? await recordKeyOf(player) : player.signer;
  serial = Math.max(serial + 1, Date.now());
  const record = { topic, kind, player: player.address, serial, body };
  const message = signedText(record);
  return { ...record, signature: await (sign ? sign(message) : signer.signMessage({ message })) };
}

export async function publish(player: Player, topic: string, kind: string, body: string, sign?: Signing) {
  const post = async () => {
    try {
      await api("records", await signRecord(player, topic, kind, body, sign));
    } catch (error) {
      const anEarlierTryArrived = isProblem(error, "kept_already");
      if (!anEarlierTryArrived) throw error;
    }
  };
  try {
    await post();
  } catch (error) {
    if (error instanceof Offline) {
      throw new Offline(
        `${error.message} That may or may not have arrived, so look before you send it again.`,
      );
    }
    if (!isProblem(error, "stale_serial")) throw error;
    serial = error.problem.latest ?? serial; // Another device's clock was ahead of this one's.
    await post();
  }
}

const signedText = ({ topic, kind, serial, body }: Omit<SignedRecord, "signature">) =>
  `Parlour record 1\n${arcade.id}\n${topic}\n${kind}\n${serial}\n${body}`;

export const signerOf = (record: SignedRecord) =>
  recoverMessageAddress({ message: signedText(record), signature: record.signature }).catch(() => null);

export const findRecords = (topic: string, kind: string, player?: Address) =>
  api<SignedRecord[]>(`records?${new URLSearchParams({ topic, kind, ...(player && { player }) })}`);
