import { useState } from "preact/hooks";
import { arcade } from "../../shell/arcade";
import { NewRoom } from "../../shell/pages/NewRoom";
import { Room } from "../../shell/room";
import { Choice } from "../../shell/ui/Choice";
import { Switch } from "../../shell/ui/Switch";

const PRESETS = [
  { value: "friends", label: "A few friends", detail: "Short rounds, and room for big bids." },
  { value: "class", label: "A class", detail: "Small bids and two each, so thirty can join in." },
  { value: "slow", label: "All day", detail: "An hour a round, and no cap on bids." },
];

export function NewTable() {
  const [preset, setPreset] = useState("friends");
  const [hard, setHard] = useState(false);
  const after = async (_: unknown, id: number) => hard && new Room("pots", id).inviteBots("hard");
  return (
    <NewRoom
      game="pots"
      wishes={{ preset }}
      classicMeans="Small stakes move for free, and late moves can hold a round open."
      after={after}
    >
      <Choice legend="Who is it for?" options={PRESETS} value={preset} onChange={setPreset} />
      {arcade.bots && <Switch label="Add the hard bot" on={hard} onChange={setHard} />}
    </NewRoom>
  );
}
