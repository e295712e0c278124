import { useState } from "preact/hooks";
import { arcade } from "../../shell/arcade";
import { editionOf } from "../../shell/contracts";
import { NewRoom } from "../../shell/pages/NewRoom";
import { Choice } from "../../shell/ui/Choice";
import { Switch } from "../../shell/ui/Switch";

const PRESETS = [
  { value: "friends", label: "A few friends", detail: "Short rounds, and room for big bids." },
  { value: "class", label: "A class", detail: "Small bids and two each, so thirty can join in." },
  { value: "slow", label: "All day", detail: "An hour a round, and larger bids." },
];
const ORIGINAL = {
  name: "Prudent Pots",
  means: "An hour a round, no cap on bids and fees to the creator. Late moves can hold a round open.",
};

export function NewTable() {
  const [preset, setPreset] = useState("friends");
  const [sealed, setSealed] = useState(false);
  const [bots, setBots] = useState(true);
  const [hard, setHard] = useState(false);
  const hasTodaysRules = editionOf("pots").number > 2;
  const [waits, setWaits] = useState(hasTodaysRules);
  const invitation = hard ? ["players", "hard"] : ["players"];
  return (
    <NewRoom
      game="pots"
      setup={{ wishes: { preset, sealed, waits_for_friends: waits }, bots: bots ? invitation : [] }}
      unlisted={waits ? ["sealed", "starts"] : ["sealed"]}
      original={ORIGINAL}
    >
      <Choice legend="Who is it for?" options={PRESETS} value={preset} onChange={setPreset} />
      <div>
        {hasTodaysRules && (
          <Switch
            label="Wait for the others"
            detail="The clock starts when you say so, or after ten minutes."
            on={waits}
            onChange={setWaits}
          />
        )}
        {hasTodaysRules && (
          <Switch
            label="Sealed bids"
            detail="Nobody sees a bid until the round closes, so the best forecast wins."
            on={sealed}
            onChange={setSealed}
          />
        )}
        {arcade.bots && <Switch label="Three house bots play too" on={bots} onChange={setBots} />}
        {arcade.bots && bots && <Switch label="Add the hard bot" on={hard} onChange={setHard} />}
      </div>
    </NewRoom>
  );
}
