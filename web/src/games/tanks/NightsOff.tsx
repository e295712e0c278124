/** The form's part for pauses. */
import { useState } from "preact/hooks";
import { arcade } from "../../shell/arcade";
import { editionOf } from "../../shell/contracts";
import { me } from "../../shell/player";
import { Switch } from "../../shell/ui/Switch";

const DAY = 86400;
const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function useNightsOff(length: number, isPlaying: boolean) {
  const [wantsQuiet, setQuiet] = useState<boolean>();
  const [hours, setHours] = useState({ from: "22:00", to: "08:00", zone: OWN_ZONE });
  const [weekends, setWeekends] = useState(false);
  const [byHand, setByHand] = useState(false);
  const mayPause = editionOf("tanks").number > 1;
  // From edition 3 the tanks pause by agreement, and a timekeeper who plays has no more say than the others.
  const mayKeepTime = !isPlaying || editionOf("tanks").number === 2;
  const mayBeQuiet = mayPause && arcade.keeper !== null && length >= DAY;
  const isQuiet = mayBeQuiet && (wantsQuiet ?? true);

  const settings = () => {
    const quiet = `${hours.from}-${hours.to} ${hours.zone}${weekends ? " weekends" : ""}`;
    if (isQuiet) return { timekeeper: arcade.keeper, quiet };
    return byHand && mayKeepTime ? { timekeeper: me.value?.address } : {};
  };
  const time = (end: "from" | "to", label: string) => (
    <div class="setting">
      <label for={`quiet-${end}`}>{label}</label>
      <input
        id={`quiet-${end}`}
        type="time"
        value={hours[end]}
        onInput={(event) => setHours({ ...hours, [end]: event.currentTarget.value })}
      />
    </div>
  );
  const fields = mayPause && (
    <div class="stack">
      {mayBeQuiet && (
        <Switch
          label="Nights off"
          detail="Nobody acts or earns while you sleep. Each player sees the hours in their own time."
          on={isQuiet}
          onChange={setQuiet}
        />
      )}
      {isQuiet && (
        <div class="row wrap">
          {time("from", "Quiet from")}
          {time("to", "Until")}
          <div class="setting zone">
            <label for="zone">Time zone</label>
            <select
              id="zone"
              value={hours.zone}
              onChange={(event) => setHours({ ...hours, zone: event.currentTarget.value })}
            >
              {[...new Set([OWN_ZONE, ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
                <option key={zone}>{zone}</option>
              ))}
            </select>
          </div>
        </div>
      )}
      {isQuiet && <Switch label="Weekends off too" on={weekends} onChange={setWeekends} />}
      {!isQuiet && mayKeepTime && <Switch label="I can pause it" on={byHand} onChange={setByHand} />}
    </div>
  );
  return { settings: settings(), fields };
}
