import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { NewRoom } from "../pages/NewRoom";
import { Room } from "../room";
import { Switch } from "../ui/Switch";

export function PlainForm({ game }: { game: string }) {
  const [bots, setBots] = useState(false);
  const after = async (_: unknown, id: number) => bots && new Room(game, id).inviteBots("players");
  return (
    <NewRoom game={game} wishes={{}} listed after={after}>
      {arcade.bots && <Switch label="Add house bots" on={bots} onChange={setBots} />}
    </NewRoom>
  );
}
