import { RoomFrame, Waiting } from "../../shell/pages/RoomFrame";
import { usePick } from "../../shell/pick";
import { useRoom } from "../../shell/room";
import { Confirm } from "../../shell/ui/Confirm";
import { Board } from "./Board";
import { Donation } from "./Donation";
import { Muster } from "./Muster";
import { Orders } from "./Orders";
import { Jury, Pace, Podium, Roster, Timers } from "./Panels";
import { usePilot } from "./pilot";
import { Rules } from "./Rules";
import type { Advice, BattleRoom, BattleView, Cell } from "./state";
import { Treaties } from "./Treaties";

export function Battle({ id }: { id: number }) {
  const room = useRoom<BattleView, Advice>("tanks", id);
  const view = room.view.value;
  return view ? <Field room={room} view={view} /> : <Waiting room={room} />;
}

function Field({ room, view }: { room: BattleRoom; view: BattleView }) {
  const pilot = usePilot(room, view);
  const [selected, select, release] = usePick<Cell>();
  const deselect = () => release(selected);
  const playing = view.phase === "playing";
  const started = playing || view.phase === "over";
  const side = started && (
    <>
      {playing && <Treaties room={room} view={view} pilot={pilot} />}
      {playing && <Jury view={view} />}
      {playing && <Roster view={view} pilot={pilot} onSelect={select} />}
      {playing && room.step.value === null && (
        <details class="panel roster">
          <summary>{pilot?.alive && view.edition > 1 ? "Donate or resign" : "Donate"}</summary>
          <Donation room={room} />
          {pilot?.alive && view.edition > 1 && (
            <Confirm
              label="Resign"
              question="Resign this game?"
              consequence="Your tank dies for good. You will have no vote, and nobody can revive you. You keep any prize for your place."
              onConfirm={() => room.act({ do: "resign" })}
            />
          )}
        </details>
      )}
    </>
  );
  return (
    <RoomFrame room={room} rules={<Rules settings={view.settings} />} side={side} people={view.seats}>
      {!started && <Muster room={room} view={view} />}
      {view.phase === "over" && <Podium view={view} />}
      {playing && <Timers view={view} />}
      {playing && <Pace view={view} />}
      {started && <Board room={room} view={view} pilot={pilot} selected={selected} onSelect={select} />}
      {playing && <Orders room={room} view={view} pilot={pilot} selected={selected} onDone={deselect} />}
    </RoomFrame>
  );
}
