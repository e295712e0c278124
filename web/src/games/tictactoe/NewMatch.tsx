import { useState } from "preact/hooks";
import { arcade } from "../../shell/arcade";
import { NewRoom } from "../../shell/pages/NewRoom";
import { me } from "../../shell/player";
import { Choice } from "../../shell/ui/Choice";
import { Name } from "../../shell/ui/Name";
import { PlayerPicker } from "../../shell/ui/PlayerPicker";
import { Switch } from "../../shell/ui/Switch";

const ROLES = [
  { value: "player", label: "Play", detail: "Be X through three levels." },
  { value: "bidder", label: "Design levels", detail: "Stake chips on your own layouts." },
  { value: "governor", label: "Govern", detail: "Pick the layout that the players get." },
];
const PACES = [
  { value: "quick", label: "Quick", detail: "Hardly a wait. Best against bots." },
  { value: "friends", label: "With friends", detail: "Minutes to move, bid and vote." },
  { value: "slow", label: "By post", detail: "A day for everything." },
];

const ORIGINAL = {
  name: "CrowdSourced TicTacToe",
  means: "X opens every level, a bidder earns nothing, and a coin decides between two layouts.",
};

export function NewMatch() {
  const [role, setRole] = useState("player");
  const [preset, setPreset] = useState(arcade.bots ? "quick" : "friends");
  const [wantsPlayers, setPlayers] = useState<boolean>();
  const [bidders, setBidders] = useState(true);
  const [hard, setHard] = useState(false);
  const [governors, setGovernors] = useState<string[]>([]);
  const players = wantsPlayers ?? preset === "quick";
  const bots = Object.entries({ players, bidders, hard }).flatMap(([word, on]) => (on ? [word] : []));
  return (
    <NewRoom
      game="tictactoe"
      setup={{
        wishes: { preset, role },
        settings: governors.length
          ? { governors: role === "governor" && me.value ? [me.value.address, ...governors] : governors }
          : {},
        joins: role === "player",
        bots,
      }}
      original={ORIGINAL}
    >
      <Choice legend="What is your part?" options={ROLES} value={role} onChange={setRole} />
      <Choice legend="At what pace?" options={PACES} value={preset} onChange={setPreset} />
      <details>
        <summary>Governors</summary>
        <p class="row wrap">
          {governors.map((governor) => (
            <button
              key={governor}
              type="button"
              class="primary"
              onClick={() => setGovernors(governors.filter((other) => other !== governor))}
            >
              <Name of={governor} plain /> ✕
            </button>
          ))}
        </p>
        <PlayerPicker
          label="Add a member by name"
          leaveOut={[...governors, me.value?.address ?? ""]}
          onPick={(picked) => setGovernors([...governors, picked])}
        />
      </details>
      {arcade.bots && (
        <div>
          <Switch label="Fill the empty seats with bots" on={players} onChange={setPlayers} />
          {players && <Switch label="Hard bots" on={hard} onChange={setHard} />}
          <Switch label="Bots bid on levels too" on={bidders} onChange={setBidders} />
        </div>
      )}
    </NewRoom>
  );
}
