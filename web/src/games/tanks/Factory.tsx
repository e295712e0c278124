import { useState } from "preact/hooks";
import { arcade } from "../../shell/arcade";
import { nameOf } from "../../shell/names";
import { NewRoom } from "../../shell/pages/NewRoom";
import { me } from "../../shell/player";
import { Choice } from "../../shell/ui/Choice";
import { NumberField, useNumber } from "../../shell/ui/NumberField";
import { PlayerPicker } from "../../shell/ui/PlayerPicker";
import { Switch } from "../../shell/ui/Switch";
import { TextFile } from "../../shell/ui/TextFile";
import { span } from "../../shell/words";
import { Guests } from "./Guests";
import { useNightsOff } from "./NightsOff";

const VERSIONS = [
  {
    value: "square",
    label: "Version 1",
    detail: "A square board. Hearts can be bought, and a killer takes the loot.",
  },
  { value: "hex", label: "Version 2", detail: "A hex board, longer range and dear upgrades." },
];
const LENGTHS = [600, 3600, 8 * 3600, 86400, 3 * 86400, 7 * 86400, 10 * 86400, 28 * 86400].map((value) => ({
  value,
  label: span(value),
}));
const MOST_SECRET_SEATS = 32;

export function Factory() {
  const [preset, setPreset] = useState("square");
  const players = useNumber("How many players?", 6, 2);
  const seats = players.value ?? 6;
  const [length, setLength] = useState(600);
  const [wantsSecret, setSecret] = useState<boolean>();
  const [plays, setPlays] = useState(true);
  const [bots, setBots] = useState(false);
  const [hard, setHard] = useState(false);
  const [guests, setGuests] = useState("");
  const secret = wantsSecret ?? (preset === "square" && seats <= MOST_SECRET_SEATS);
  const nightsOff = useNightsOff(length, plays);
  const mayHaveBots = arcade.bots && !guests.trim();

  const addGuest = (guest: string) => {
    const host =
      guests.trim() === "" && plays && me.value && guest !== me.value.address ? [me.value.address] : [];
    const lines = [...host, guest].map((player) => `# ${nameOf(player)}\n${player}`);
    setGuests([guests.trim(), ...lines].filter(Boolean).join("\n"));
  };
  const invitation = hard ? ["players", "hard"] : ["players"];
  return (
    <NewRoom
      game="tanks"
      setup={{
        wishes: { preset, seats, length, guests },
        settings: { preset, seats, secret, ...nightsOff.settings },
        joins: plays,
        bots: bots && mayHaveBots ? invitation : [],
      }}
      problem={players.problem}
      showMore={(settings) => <Guests guests={settings.guests as string[] | null} />}
      unlisted={["guests", "guest_root", "quiet"]}
      original={{
        name: "Tact",
        means:
          "Its own board and clock, whatever the length above. It has no cease-fire, endgame or fair play.",
      }}
    >
      <Choice legend="Which version?" options={VERSIONS} value={preset} onChange={setPreset} />
      <NumberField field={players} />
      <Choice legend="How long should it last?" options={LENGTHS} value={length} onChange={setLength} />
      {nightsOff.fields}
      <div>
        <Switch
          label="Secret action points"
          detail="Nobody sees who gave points to whom."
          on={secret}
          onChange={setSecret}
        />
        <Switch label="I am playing" on={plays} onChange={setPlays} />
        {mayHaveBots && (
          <Switch
            label="Fill the empty seats with bots"
            detail="The game starts at once. To wait for friends, do this later."
            on={bots}
            onChange={setBots}
          />
        )}
        {mayHaveBots && bots && <Switch label="Hard bots" on={hard} onChange={setHard} />}
      </div>
      <details>
        <summary>Guest list</summary>
        <PlayerPicker label="Add a member by name" leaveOut={guests.split(/\s/)} onPick={addGuest} />
        <div class="setting">
          <label for="guests">Only these players may join</label>
          <textarea
            id="guests"
            rows={4}
            value={guests}
            onInput={(event) => setGuests(event.currentTarget.value)}
          />
          <small>
            Paste addresses in any layout, or members' names a line each, or pick a text or CSV file.
          </small>
          <TextFile label="A guest list file" onText={setGuests} />
        </div>
      </details>
    </NewRoom>
  );
}
