import { useState } from "preact/hooks";
import { api } from "../../shell/api";
import { arcade } from "../../shell/arcade";
import { NewRoom } from "../../shell/pages/NewRoom";
import { type Player, publish } from "../../shell/player";
import { Room } from "../../shell/room";
import { Choice } from "../../shell/ui/Choice";
import { NumberField } from "../../shell/ui/NumberField";
import { Switch } from "../../shell/ui/Switch";
import { complain } from "../../shell/ui/Toasts";
import { span } from "../../shell/words";
import { takeSeat } from "./Muster";
import type { BattleRoom, Settings } from "./state";

const VERSIONS = [
  {
    value: "square",
    label: "Version 1",
    detail: "A square board. Hearts can be bought, and a killer takes the loot.",
  },
  { value: "hex", label: "Version 2", detail: "A hex board, longer range and dear upgrades." },
];
const LENGTHS = [600, 3600, 8 * 3600, 86400, 3 * 86400, 10 * 86400, 28 * 86400].map((value) => ({
  value,
  label: span(value),
}));
const MOST_SECRET_SEATS = 32;

export function Factory() {
  const [preset, setPreset] = useState("square");
  const [seats, setSeats] = useState(6);
  const [length, setLength] = useState(600);
  const [wantsSecret, setSecret] = useState<boolean>();
  const [plays, setPlays] = useState(true);
  const [bots, setBots] = useState(false);
  const [hard, setHard] = useState(false);
  const [guests, setGuests] = useState("");
  const secret = wantsSecret ?? (preset === "square" && seats <= MOST_SECRET_SEATS);
  const mayHaveBots = arcade.bots && !guests.trim();

  const readGuests = (file?: File) =>
    file && api<{ text: string }>("text", file).then(({ text }) => setGuests(text), complain);
  const after = async (player: Player, id: number, settings: Settings) => {
    const room: BattleRoom = new Room("tanks", id);
    if (settings.guests) await publish(player, room.topic, "guests", settings.guests.join("\n"));
    if (plays && (settings.guests?.includes(player.address) ?? true))
      await takeSeat(room, player, settings, true);
    if (bots && mayHaveBots) await room.inviteBots(hard ? "players,hard" : "players");
  };
  return (
    <NewRoom
      game="tanks"
      wishes={{ preset, seats, length, guests }}
      own={{ preset, seats, secret }}
      unlisted={["guests", "guest_root"]}
      classicMeans="Three hearts, no cease-fire, no endgame and no fair play."
      after={after}
    >
      <Choice legend="Which version?" options={VERSIONS} value={preset} onChange={setPreset} />
      <NumberField label="How many players?" value={seats} onChange={setSeats} />
      <Choice legend="How long should it last?" options={LENGTHS} value={length} onChange={setLength} />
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
        <div class="setting">
          <label for="guests">Only these addresses may join</label>
          <textarea
            id="guests"
            rows={4}
            value={guests}
            onInput={(event) => setGuests(event.currentTarget.value)}
          />
          <small>
            Paste them in any layout, or pick a text or CSV file. Players find theirs under their name, top
            right.
          </small>
          <input
            type="file"
            aria-label="A guest list file"
            onChange={(event) => readGuests(event.currentTarget.files?.[0])}
          />
        </div>
      </details>
    </NewRoom>
  );
}
