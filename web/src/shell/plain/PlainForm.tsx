import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { NewRoom } from "../pages/NewRoom";
import { Switch } from "../ui/Switch";

export function PlainForm({ game }: { game: string }) {
  const [bots, setBots] = useState(false);
  return (
    <NewRoom game={game} setup={{ bots: bots ? ["players"] : [] }} listed>
      {arcade.bots && <Switch label="Add house bots" on={bots} onChange={setBots} />}
    </NewRoom>
  );
}
