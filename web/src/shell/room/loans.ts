/** Lending a seat: a session key for one room, with no allowance. sdk/loans.py makes the same link. */
import { type Address, bytesToHex, getAddress, type Hex, hexToBytes, toHex } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { Refused } from "../api";
import { linkTo, presentTime } from "../arcade";
import { send } from "../chain";
import { contractOf } from "../contracts";
import { extrasOf } from "../extras";
import { become, derive, findRecords, labelOf, type Player, playerOf, publish, standInName } from "../player";
import { purposeOfTheSeals } from "../seals/purpose";
import { publicKey } from "../talk/box";
import { publishKeys, sessionBoxPurpose } from "../talk/messages";
import type { Room } from "./room";

const wallet = () => import("../wallet/session");

/** Returns the friend's link. */
export async function lend(player: Player, room: Room, hours: number) {
  const secret = generatePrivateKey();
  const signer = privateKeyToAccount(secret);
  const [key, contract] = [signer.address, contractOf(room.edition)];
  const expiry = Math.floor(presentTime()) + hours * 3600;
  if (player.owner) {
    const { start, suggestGasMoney } = await wallet();
    await start({ ...player, signer }, contract, {
      hours,
      allowance: 0,
      coin: await suggestGasMoney(),
      room: room.id,
    });
  } else {
    await send(player.signer, {
      contract,
      name: "authorize",
      args: { key, expiry, allowance: 0, room: room.id },
    });
  }
  await letItTalk(player, room, key, expiry);
  await publish(player, room.topic, "loan", `${key} ${expiry}`);

  const fragment = new URLSearchParams({ seat: secret.slice(2), of: player.address });
  const ofTheGame = (await extrasOf(room.game)).secretPurposes?.(room.id) ?? [];
  for (const purpose of [toHex(sessionBoxPurpose(key)), toHex(purposeOfTheSeals(room.topic)), ...ofTheGame])
    fragment.set(labelOf(purpose), (await derive(player, purpose)).slice(2));
  return `${linkTo(`/${room.topic}`)}#${fragment}`;
}

export async function takeBack(player: Player, room: Room, key: Address) {
  const call = { contract: contractOf(room.edition), name: "revoke", args: { key } };
  await (player.owner ? (await wallet()).sendByWallet(player, call, 0) : send(player.signer, call));
  await letItTalk(player, room, key, 0);
  await publish(player, room.topic, "loan", "");
}

async function letItTalk(player: Player, room: Room, key: Address, expiry: number) {
  await publishKeys(player);
  const box = bytesToHex(publicKey(hexToBytes(await derive(player, sessionBoxPurpose(key)))));
  const sign = player.owner && (async (text: string) => (await wallet()).signByWallet(player, text));
  await publish(player, "arcade", "session", `${key} ${room.topic} ${expiry} ${box}`, sign);
}

/** Plays the seat that a link lends. The player who was here stays on this device. */
export async function borrow(fragment: string) {
  history.replaceState(null, "", location.pathname + location.search);
  const { seat = "", of = "", ...secrets } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const isWhole = [seat, ...Object.values(secrets)].every((digits) => /^[0-9a-f]{64}$/.test(digits));
  if (!isWhole || !/^0x[0-9a-f]{40}$/i.test(of) || Object.keys(secrets).length === 0)
    throw new Refused("That link to a lent seat is cut short. Ask for it again.");
  const [lender, topic, secret] = [getAddress(of), location.pathname.slice(1), `0x${seat}` as Hex];
  const [key, until] = (await findRecords(topic, "loan", lender))[0]?.body.split(" ") ?? [];
  if (key !== privateKeyToAccount(secret).address || Number(until) <= presentTime())
    throw new Refused("That seat is no longer lent.");
  const name = (await findRecords("arcade", "name", lender))[0]?.body ?? standInName(lender);
  become(playerOf({ secret, name, seat: { lender, topic, secrets } }));
}
