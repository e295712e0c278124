/** Opening a room: from the form, from "Play now", or as a rematch. */

import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import type { Args } from "./abi";
import { api, Refused } from "./api";
import { arcade } from "./arcade";
import { type Call, send } from "./chain";
import { prepareToPay, recount, shortOf } from "./chips";
import { contractOf, editionOf } from "./contracts";
import { extrasOf } from "./extras";
import type { Draft, PlannedCall } from "./generated";
import { requireTheSame } from "./plan";
import { me, type Player, publish, requirePlayer } from "./player";
import { Room, SPECTATOR } from "./room/room";
import { go } from "./router";
import type { Receipt } from "./rpc";
import { resume } from "./sending/earlier";
import { wishFor } from "./sending/outbox";
import { isLive } from "./stream/tab";
import { count } from "./words";

export interface Setup {
  /** From these the arcade suggests every setting, and `settings` then replace some. */
  wishes?: Args;
  settings?: Args;
  /** Whether the creator takes a seat. */
  joins?: boolean;
  /** The words of an invitation to the house bots. */
  bots?: string[];
  title?: string;
}

export const priceOf = (draft: Draft) => draft.cost + draft.seat_cost;

function askForDraft(game: string, { wishes, settings, joins, bots }: Setup) {
  const creator = me.value?.address ?? SPECTATOR;
  return api<Draft>(`${game}/settings`, {
    creator,
    wishes,
    settings,
    joins,
    bots: bots?.includes("players"),
  });
}

/** The latest draft. It is `isCurrent` once it answers the present setup. */
export function useDraft(game: string, setup: Setup) {
  const [answer, setAnswer] = useState<Draft & { asked: string }>();
  const asked = JSON.stringify([setup.wishes, setup.settings, setup.joins, setup.bots, me.value?.address]);
  useEffect(() => {
    let isWanted = true;
    askForDraft(game, setup).then(
      (draft) => isWanted && setAnswer({ ...draft, asked }),
      ({ message }) => {
        const problem = { text: message, setting: message.split(":")[0] };
        if (isWanted) setAnswer((last) => last && { ...last, problem, asked });
      },
    );
    return () => {
      isWanted = false;
    };
  }, [asked, isLive.value]);
  return answer && { ...answer, isCurrent: answer.asked === asked };
}

/** Goes to the new room. `price` is the chips on the button that was pressed. */
export async function openRoom(
  game: string,
  setup: Setup,
  price: number,
  announce?: (id: number) => Promise<unknown>,
) {
  const [player, extras] = [requirePlayer(), await extrasOf(game)];
  const contract = contractOf(editionOf(game));
  const wish = wishFor(
    `a new ${arcade.catalogue[game].noun}`,
    contract.address,
    player.address,
    setup.wishes,
    setup.settings,
  );
  const earlier = await resume(wish, player.signer);
  const draft = await askForDraft(game, setup);
  if (!draft.call) throw new Refused(draft.problem?.text ?? "Those settings cannot be used.");
  if (priceOf(draft) > price)
    throw new Refused(`That now costs ${count(priceOf(draft), "chip")}, so it was not sent.`);
  const shortage = shortOf(earlier ? draft.seat_cost : priceOf(draft));
  if (shortage) throw new Refused(shortage);
  requireAsDrafted(draft.call, player, draft.settings);
  extras.beforeOpening?.(draft.settings);

  const receipt =
    earlier ??
    (await sendAsOwner(player, { contract, name: "create", args: draft.call.args, wish }, draft.cost));
  const room = new Room(game, idOfTheNewRoom(receipt, contract.address, player.address));
  try {
    await api(`${room.topic}?block=${Number(receipt.blockNumber)}`);
    await extras.afterOpening?.(room, player, draft.settings);
    if (setup.joins) await takeASeat(room, player, draft.settings, draft.seat_cost);
    if (arcade.bots && setup.bots?.length) await room.inviteBots(setup.bots);
    if (setup.title) await publish(player, room.topic, "title", setup.title);
    await announce?.(room.id);
  } finally {
    recount(player);
    go(`/${room.topic}`);
  }
}

export const hasSeats = (game: string) => Boolean(actionThatJoins(game));

const actionThatJoins = (game: string) =>
  arcade.catalogue[game].actions.find(({ traits }) => traits.includes("joins"));

export async function takeASeat(room: Room, player: Player, settings: Args, price: number) {
  const [join, extras] = [actionThatJoins(room.game), await extrasOf(room.game)];
  const secrets = async () => (await extras.secretsToJoin?.(room, player, settings)) ?? {};
  if (join) await room.carryOut(player, { do: join.verb }, { price, byOwner: true, secrets });
}

/** A transaction may hold other players' moves too, so this looks for the event that names the creator. */
function idOfTheNewRoom({ logs }: Receipt, contract: Address, creator: Address) {
  const digits = creator.slice(2).toLowerCase();
  const created = logs.find(
    ({ address, topics, data }) =>
      address === contract.toLowerCase() && [...topics, data].some((words) => words.includes(digits)),
  );
  return Number(created?.topics[1]);
}

/** The numbers that the form shows, chips among them, must be the ones that are signed. */
function requireAsDrafted(call: PlannedCall, player: Player, settings: Args) {
  const signed = call.args.settings as Args;
  const numbers = Object.entries(settings).filter(
    ([name, value]) => typeof value === "number" && name in signed,
  );
  requireTheSame(call.args, { player: player.address });
  requireTheSame(signed, Object.fromEntries(numbers));
}

/** A session is for one room, so a wallet opens rooms itself. */
async function sendAsOwner(player: Player, call: Call, cost: number) {
  if (player.owner) return (await import("./wallet/session")).sendByWallet(player, call, cost);
  await prepareToPay(player, call.contract, cost);
  return send(player.signer, call);
}
