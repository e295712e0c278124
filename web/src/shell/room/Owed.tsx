import { arcade } from "../arcade";
import { claim } from "../duties";
import { requirePlayer } from "../player";
import { parts } from "../stream/tab";
import { Button } from "../ui/Button";
import { count, listing } from "../words";
import type { Room } from "./room";

/** Where gas is free, the page collects winnings by itself. Elsewhere a claim costs gas, so the player chooses. */
export function Owed({ room }: { room: Room }) {
  const part = parts.value.find(({ game, id }) => game === room.game && id === room.id);
  if (!part?.owed || arcade.policy.gas_is_free) return null;
  return (
    <p class="outcome row">
      <span class="grow">
        You are owed {count(part.owed, "chip")}, for {listing(part.owed_for)}.
      </span>
      <Button class="primary" label="Claim" run={() => claim(part, requirePlayer())} />
    </p>
  );
}
