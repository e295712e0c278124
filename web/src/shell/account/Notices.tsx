import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { type Player, publish } from "../player";
import { complain, tell } from "../toasts";
import { Button } from "../ui/Button";
import { OneField } from "../ui/OneField";
import { Switch } from "../ui/Switch";
import { visit } from "../visit";
import { noticesOff, subscribe, unsubscribe, whyPushCannotWork } from "./push";

export function Notices({ player }: { player: Player }) {
  const [off, setOff] = useState(() => noticesOff(player));
  const obstacle = whyPushCannotWork();
  const change = async (next: string[] | null) => {
    try {
      await (next ? subscribe(player, next) : unsubscribe(player));
    } finally {
      setOff(noticesOff(player));
    }
  };
  const choose = (label: string, on: boolean) => {
    const next = on ? (off ?? []).filter((other) => other !== label) : [...(off ?? []), label];
    setOff(next);
    change(next).catch(complain);
  };
  const mention = async (id: string) => {
    await publish(player, "arcade", "mention", id.trim());
    tell(id.trim() ? "You will be mentioned when a game needs you." : "You will not be mentioned.");
  };
  return (
    <div class="stack">
      {obstacle && <p class="outcome">{obstacle}</p>}
      {!obstacle && !off && (
        <>
          <p>Be told on this device when a game needs you, even with the page closed.</p>
          <Button class="primary" label="Turn notices on" run={() => change([])} />
        </>
      )}
      {!obstacle && off && (
        <div>
          {arcade.notices.map((label) => (
            <Switch
              key={label}
              label={label}
              on={!off.includes(label)}
              onChange={(on) => choose(label, on)}
            />
          ))}
          <Button label="Turn notices off" run={() => change(null)} />
        </div>
      )}
      {arcade.mentions && (
        <OneField
          id="mention"
          label={`To be mentioned in ${arcade.mentions}, give your user id there`}
          button="Save"
          initial={visit.value?.mention}
          mayBeEmpty
          submit={mention}
        />
      )}
    </div>
  );
}
