import { useEffect, useId, useState } from "preact/hooks";
import type { Address } from "viem";
import { findPlayers, isBot } from "../names";
import { Name } from "./Name";

interface Props {
  label: string;
  leaveOut: string[];
  onPick: (player: Address) => void;
}

/** Finds one of the arcade's people by name. */
export function PlayerPicker({ label, leaveOut, onPick }: Props) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [found, setFound] = useState<Address[]>();
  useEffect(() => {
    let isWanted = true;
    findPlayers(typed.trim()).then(
      (names) => isWanted && setFound(Object.keys(names) as Address[]),
      () => {},
    );
    return () => {
      isWanted = false;
    };
  }, [typed]);
  const offered = found?.filter((player) => !leaveOut.includes(player) && !isBot(player));
  return (
    <div class="setting picker">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="search"
        autocomplete="off"
        maxLength={32}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <div class="row wrap">
        {offered?.map((player) => (
          <button key={player} type="button" onClick={() => onPick(player)}>
            <Name of={player} plain />
          </button>
        ))}
        {offered?.length === 0 && <span class="muted">Nobody else has such a name.</span>}
      </div>
    </div>
  );
}
