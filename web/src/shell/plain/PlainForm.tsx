import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { hasSeats } from "../opening";
import { NewRoom } from "../pages/NewRoom";
import { Switch } from "../ui/Switch";

export function PlainForm({ game }: { game: string }) {
  const [bots, setBots] = useState(false);
  const [plays, setPlays] = useState(true);
  return (
    <NewRoom game={game} setup={{ bots: bots ? ["players"] : [], joins: plays && hasSeats(game) }} listed>
      <div>
        {hasSeats(game) && <Switch label="I am playing" on={plays} onChange={setPlays} />}
        {arcade.bots && <Switch label="Add house bots" on={bots} onChange={setBots} />}
      </div>
    </NewRoom>
  );
}
