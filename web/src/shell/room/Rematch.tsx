/** A finished room's one rematch, with the same settings, and with its seats kept for the same players. */
import type { Address } from "viem";
import type { Args } from "../abi";
import { isProblem, Refused, sleep } from "../api";
import { arcade } from "../arcade";
import { isBot, nameOf } from "../names";
import { openRoom, priceOf, type Setup, takeASeat, useDraft } from "../opening";
import { me, type Player, publish, requirePlayer } from "../player";
import { go } from "../router";
import { Button } from "../ui/Button";
import { Room, type View } from "./room";

const SECONDS_TO_WAIT = 30;
/** Settings that were for that one room. */
const NOT_CARRIED = ["treasury", "starts", "may_stop"];

interface Props {
  room: Room;
  view: View & { settings: object };
  /** Those whose seats are kept. A game that was called off keeps none. */
  players?: Address[];
  mayOpen: boolean;
}

export function Rematch(props: Props) {
  const { room, view, mayOpen } = props;
  const { rematch } = view;
  if (!rematch) return mayOpen && me.value ? <Opener {...props} player={me.value} /> : null;
  return (
    <Button
      class="primary"
      label={`Go to the rematch${rematch.by === me.value?.address ? "" : ` by ${nameOf(rematch.by)}`}`}
      run={() => go(`/${room.game}/${rematch.id}`)}
    />
  );
}

function Opener({ room, view, players, player }: Props & { player: Player }) {
  const carried = Object.entries(view.settings).filter(
    ([name, value]) => value !== null && !NOT_CARRIED.includes(name),
  );
  const same = Object.fromEntries(carried);
  const joins = players?.includes(player.address) ?? player.address in view.net;
  const usual: Setup = { settings: same, joins, bots: view.bots?.invited, title: view.title };
  const hasOtherPeople = players?.some((other) => other !== player.address && !isBot(other));
  const kept = players && hasOtherPeople && "guests" in view.settings ? keptFor(players, same) : same;
  const withKeptSeats = useDraft(room.game, { ...usual, settings: kept });
  // Contracts of an earlier edition may have no guest list.
  const setup = withKeptSeats?.problem?.setting === "guests" ? usual : { ...usual, settings: kept };
  const draft = useDraft(room.game, setup);
  const price = draft ? priceOf(draft) : 0;

  const announce = (body: string) => publish(requirePlayer(), room.topic, "rematch", body);
  const openOrFollow = async () => {
    try {
      await announce("");
    } catch (error) {
      if (!isProblem(error, "rematch_taken")) throw error;
      return follow(room, player, setup, draft?.seat_cost ?? 0);
    }
    await openRoom(room.game, setup, price, (id) => announce(String(id)));
  };
  return (
    <Button
      class="primary"
      label="Rematch"
      cost={price}
      busyLabel={`Opening the ${arcade.catalogue[room.game].noun}…`}
      disabled={!draft?.isCurrent}
      why={draft?.problem?.text}
      run={openOrFollow}
    />
  );
}

function keptFor(players: Address[], { guest_root: _, ...settings }: Args): Args {
  return { ...settings, guests: players, ...("seats" in settings && { seats: players.length }) };
}

/** Waits for the rematch that somebody else is opening, and takes the player's seat in it. */
async function follow(played: Room, player: Player, setup: Setup, price: number) {
  const rematch = () => played.present.peek()?.view.rematch;
  for (let waited = 0; !rematch() && waited < SECONDS_TO_WAIT; waited += 0.1) await sleep(0.1);
  const id = rematch()?.id;
  if (id === undefined)
    throw new Refused("Somebody else began to open the rematch, and has not finished. Try again.");
  const room = new Room(played.game, id);
  try {
    if (setup.joins) await takeASeat(room, player, setup.settings ?? {}, price);
  } finally {
    go(`/${room.topic}`);
  }
}
