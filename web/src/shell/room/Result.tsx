/** How a game ends: who won, why, what it did to the player's chips, and the way to a rematch. */
import type { Address } from "viem";
import { isARecording } from "../api";
import { me } from "../player";
import { Button } from "../ui/Button";
import { Confetti } from "../ui/Confetti";
import { Sentence } from "../ui/Name";
import { count } from "../words";
import { Message } from "./Message";
import { Rematch } from "./Rematch";
import type { Room, View } from "./room";
import { ShareResult } from "./ShareResult";

export function chipsChange(change: number) {
  if (change === 0) return "Your chips are as they were.";
  return `You are ${count(Math.abs(change), "chip")} ${change > 0 ? "up" : "down"}.`;
}

/** What a player's purse has gained in a room, once they have claimed. */
function gainOf(view: View, player: Address) {
  const paidToOpen = player === view.creator ? view.opening_cost : 0;
  return (view.net[player] ?? 0) + (view.owed[player] ?? 0) - paidToOpen;
}

interface Props {
  room: Room;
  view: View & { settings: object };
  title: string;
  why?: string | null;
  /** Where the player's chips went, if the rest does not say. */
  chipsWhy?: string | false;
  /** Those who had a seat, the best first. */
  players: Address[];
  /** There is no such list for a game that was called off. */
  winners?: Address[];
}

export function Result({ room, view, title, why, chipsWhy, players, winners }: Props) {
  const player = me.value?.address as Address;
  const mayRematch = players.includes(player) || player === view.creator;
  const hasWon = winners?.includes(player) ?? false;
  return (
    <>
      <Message>
        <div class="result final" data-won={hasWon}>
          {hasWon && <p class="cheer">{winners?.length === 1 ? "You won!" : "You share the win!"}</p>}
          <h2>
            <Sentence text={title} />
          </h2>
          {why && <Sentence text={`${why}. `} />}
          {(mayRematch || player in view.net) && <b>{chipsChange(gainOf(view, player))}</b>} {chipsWhy}
        </div>
      </Message>
      {hasWon && <Confetti />}
      <div class="buttons">
        {!isARecording() && (
          <Rematch room={room} view={view} players={winners && players} mayOpen={mayRematch} />
        )}
        <Button label="Replay" run={() => room.goTo(0)} />
        {winners && (
          <ShareResult
            room={room}
            title={title}
            rows={players.map((each) => ({
              player: each,
              chips: gainOf(view, each),
              won: winners.includes(each),
            }))}
          />
        )}
      </div>
    </>
  );
}
