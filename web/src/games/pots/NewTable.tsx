import { useState } from "preact/hooks";
import { arcade } from "../../shell/arcade";
import { NewRoom } from "../../shell/pages/NewRoom";
import { Choice } from "../../shell/ui/Choice";
import { Switch } from "../../shell/ui/Switch";

const PRESETS = [
  { value: "friends", label: "A few friends", detail: "Short rounds, and room for big bids." },
  { value: "class", label: "A class", detail: "Small bids and two each, so thirty can join in." },
  { value: "slow", label: "All day", detail: "An hour a round, and no cap on bids." },
];

export function NewTable() {
  const [preset, setPreset] = useState("friends");
  const [bots, setBots] = useState(true);
  const [hard, setHard] = useState(false);
  const invitation = () => {
    if (!bots) return ["none"];
    return hard ? ["hard"] : [];
  };
  return (
    <NewRoom
      game="pots"
      setup={{ wishes: { preset }, bots: invitation() }}
      classicMeans="Small stakes move for free, and late moves can hold a round open."
      openingPays="fill the first round's pots, for anyone to win"
    >
      <Choice legend="Who is it for?" options={PRESETS} value={preset} onChange={setPreset} />
      {arcade.bots && (
        <div>
          <Switch label="Three house bots play too" on={bots} onChange={setBots} />
          {bots && <Switch label="Add the hard bot" on={hard} onChange={setHard} />}
        </div>
      )}
    </NewRoom>
  );
}
