import { shortOf } from "../../shell/chips";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { NumberField, useNumber } from "../../shell/ui/NumberField";
import { count } from "../../shell/words";
import type { BattleRoom, BattleView } from "./state";

export function Donation({ room, view }: { room: BattleRoom; view: BattleView }) {
  const field = useNumber("Sweeten the prize", 100, 1);
  const amount = field.value ?? 0;
  const isOpenToMe = !view.settings.fair_play || me.value?.address === view.creator;
  if (view.phase !== "playing" && !(view.phase === "lobby" && isOpenToMe)) return null;
  const confirm = { title: "Add to the prize?", body: "The chips go to the winners.", yes: "Yes, donate" };
  return (
    <NumberField field={field}>
      <Act
        room={room}
        action={{ do: "donate", amount }}
        label={`Donate ${count(amount, "chip")}`}
        cost={amount}
        confirm={confirm}
        why={field.problem ?? shortOf(amount)}
      />
    </NumberField>
  );
}
