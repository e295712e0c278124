import { arcade } from "../arcade";
import { Button } from "../ui/Button";
import type { Room, View } from "./room";

const areInvited = (view: View) => view.bots?.invited.includes("players") ?? false;

/** What is known of the bots, for a lobby's message. */
export const wordOfTheBots = (view: View) =>
  view.bots?.excuse ?? (areInvited(view) ? "House bots are taking the empty seats." : null);

export function BotsButton({ room, view }: { room: Room; view: View }) {
  if (!arcade.bots) return null;
  return (
    <Button label="Fill with bots" disabled={areInvited(view)} run={() => room.inviteBots(["players"])} />
  );
}
