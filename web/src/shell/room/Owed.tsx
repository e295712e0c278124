import { claim, collectsByItself } from "../duties";
import { requirePlayer } from "../player";
import { parts } from "../stream/tab";
import { Button } from "../ui/Button";
import { count, listing } from "../words";
import type { Room } from "./room";

export function Owed({ room }: { room: Room }) {
  const part = parts.value.find(({ game, id }) => game === room.game && id === room.id);
  if (!part?.owed || collectsByItself(room)) return null;
  return (
    <p class="outcome row">
      <span class="grow">
        You are owed {count(part.owed, "chip")}, for {listing(part.owed_for)}.
      </span>
      <Button class="primary" label="Claim" run={() => claim(part, requirePlayer())} />
    </p>
  );
}
