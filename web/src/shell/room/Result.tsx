/** How a game ends: who won, why, what it did to the player's chips, and the way to a rematch. */
import type { Address } from "viem";
import type { Args } from "../abi";
import { arcade } from "../arcade";
import { isBot, nameOf } from "../names";
import { openRoom, priceOf, useDraft } from "../opening";
import { me, publish, requirePlayer } from "../player";
import { go } from "../router";
import { Button } from "../ui/Button";
import { Sentence } from "../ui/Name";
import { count } from "../words";
import { Message } from "./Message";
import type { Room, View } from "./room";

export function chipsChange(change: number) {
  if (change === 0) return "Your chips are as they were.";
  return `You are ${count(Math.abs(change), "chip")} ${change > 0 ? "up" : "down"}.`;
}

interface Props {
  room: Room;
  view: View & { settings: object };
  title: string;
  why?: string | null;
  /** Those who had a seat. */
  players: Address[];
}

export function Result({ room, view, title, why, players }: Props) {
  const player = me.value?.address as Address;
  const paidToOpen = player === view.creator ? view.opening_cost : 0;
  const hadAPart = players.includes(player) || player in view.net || player === view.creator;
  const change = (view.net[player] ?? 0) + (view.owed[player] ?? 0) - paidToOpen;
  return (
    <>
      <Message>
        <div class="result">
          <h2>
            <Sentence text={title} />
          </h2>
          {why && <Sentence text={`${why}. `} />}
          {hadAPart && <b>{chipsChange(change)}</b>}
        </div>
      </Message>
      <div class="buttons">
        {view.rematch && (
          <Button
            class="primary"
            label={`Go to the rematch${view.rematch.by === player ? "" : ` by ${nameOf(view.rematch.by)}`}`}
            run={() => go(`/${room.game}/${view.rematch?.id}`)}
          />
        )}
        {!view.rematch && hadAPart && <Rematch room={room} view={view} players={players} />}
        <button type="button" onClick={() => room.goTo(0)}>
          Replay
        </button>
      </div>
    </>
  );
}

/** The same settings. Bots come back at once only if no other person's seat needs keeping. */
function Rematch({ room, view, players }: Pick<Props, "room" | "view" | "players">) {
  const player = requirePlayer();
  const { treasury: _, ...settings } = view.settings as Args;
  const othersAreBots = players.every((other) => other === player.address || isBot(other));
  const bots = view.bots?.invited.filter((word) => othersAreBots || word !== "players");
  const setup = { settings, joins: players.includes(player.address), bots, title: view.title };
  const draft = useDraft(room.game, setup);
  const price = draft ? priceOf(draft) : 0;
  const announce = (id: number) => publish(player, room.topic, "rematch", String(id));
  return (
    <Button
      class="primary"
      label="Rematch"
      cost={price}
      busyLabel={`Opening the ${arcade.catalogue[room.game].noun}…`}
      disabled={!draft}
      run={() => openRoom(room.game, setup, price, announce)}
    />
  );
}
