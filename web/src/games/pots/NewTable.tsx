import { useState } from "preact/hooks";
import { arcade } from "../../shell/arcade";
import { NewRoom } from "../../shell/pages/NewRoom";
import { Room } from "../../shell/room";
import { Choice } from "../../shell/ui/Choice";
import { Switch } from "../../shell/ui/Switch";
import { count, number, span } from "../../shell/words";
import type { Settings } from "./state";

const PRESETS = [
  { value: "friends", label: "A few friends", detail: "Short rounds, and room for big bids." },
  { value: "class", label: "A class", detail: "Small bids and two each, so thirty can join in." },
  { value: "slow", label: "All day", detail: "An hour a round, and no cap on bids." },
];

const describe = (settings: Settings) =>
  `Rounds last ${span(settings.duration)}, with ${count(settings.max_pots, "bid")} each. ` +
  (settings.bid_cap ? `No bid is above ${number(2 * settings.bid_cap)} chips.` : "Bids grow with the pots.");

export function NewTable() {
  const [preset, setPreset] = useState("friends");
  const [hard, setHard] = useState(false);
  const after = async (_: unknown, id: number) => hard && new Room("pots", id).inviteBots("hard");
  return (
    <NewRoom game="pots" wishes={{ preset }} describe={describe} after={after}>
      <Choice legend="Who is it for?" options={PRESETS} value={preset} onChange={setPreset} />
      {arcade.bots && <Switch label="Add the hard bot" on={hard} onChange={setHard} />}
    </NewRoom>
  );
}
