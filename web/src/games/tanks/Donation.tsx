import { useState } from "preact/hooks";
import { NumberField } from "../../shell/ui/NumberField";
import { count } from "../../shell/words";
import type { BattleRoom } from "./state";

export function Donation({ room }: { room: BattleRoom }) {
  const [amount, setAmount] = useState(100);
  return (
    <NumberField label="Sweeten the prize" value={amount} onChange={setAmount}>
      <button type="button" onClick={() => room.act({ do: "donate", amount })}>
        Donate {count(amount, "chip")}
      </button>
    </NumberField>
  );
}
