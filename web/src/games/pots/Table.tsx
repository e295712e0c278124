import { useState } from "preact/hooks";
import type { Address } from "viem";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { Frame, Waiting } from "../../shell/room/Frame";
import { usePlan, useRoom } from "../../shell/room/hooks";
import { chipsChange } from "../../shell/room/Result";
import { useKept } from "../../shell/storage";
import { count } from "../../shell/words";
import { Controls } from "./Controls";
import { History, profitOf, RoundResult } from "./History";
import { Pot } from "./Pot";
import { type Pick, usePick } from "./pick";
import { RoundClock } from "./RoundClock";
import { Rules } from "./Rules";
import { type Advice, POTS, type TableRoom, type TableView } from "./state";

const SOUNDS = { bid: "clink", move: "tap", win: "cheer" } as const;

export function Table({ id }: { id: number }) {
  const room = useRoom<TableView, Advice>("pots", id);
  const view = room.view.value;
  return view ? <Seated room={room} view={view} /> : <Waiting room={room} />;
}

function Seated({ room, view }: { room: TableRoom; view: TableView }) {
  const [advice, pending] = [room.advice.value, room.pending.value];
  const player = me.value?.address as Address;
  const pick = usePick(view, advice);
  const answer = usePlan(room, pending ? null : pick.action);
  const ahead = answer?.plan?.view;
  const mine = view.results.filter((result) => player in result.paid);
  const [toldOf, setToldOf] = useKept(`told-of/${room.topic}`, 0);
  const [joinedIn] = useState(view.round);
  const latest = mine.at(-1) ?? view.results.find(({ round }) => round === joinedIn);
  const untold = !room.isPast.value && latest && latest.round > toldOf ? latest : null;

  const tallest = Math.max(1, 3 * view.opening, ...view.pots, ...(ahead?.pots ?? []));
  const incoming = pending?.do === "allocate" ? pending.pot : pending?.to;
  return (
    <Frame
      room={room}
      clock={<RoundClock key={room.isPast.value} view={view} />}
      controls={advice && <Controls room={room} view={view} advice={advice} pick={pick} answer={answer} />}
      rules={<Rules settings={view.settings} />}
      summary={<History results={view.results} />}
      more={<Fees room={room} view={view} />}
      hint={mine.length ? null : hint(view, pick, player)}
      ownNotes={mine.map((result) => ({
        order: result.round,
        text: `Round ${result.round}: ${chipsChange(profitOf(result, player))}`,
      }))}
      sounds={SOUNDS}
      chapters={["win", "round"]}
      people={Object.keys(view.net) as Address[]}
    >
      <section class="felt pots" inert={Boolean(untold)}>
        {POTS.map(({ pot }) => (
          <Pot
            key={pot}
            pot={pot}
            view={view}
            ahead={ahead}
            tallest={tallest}
            picked={pot === pick.target || pot === pick.source}
            pending={pot === incoming}
            fee={pick.feeTo(pot)}
            onPick={() => advice && pick.tap(pot)}
            onLift={() => advice && pick.move(pot)}
            onDrop={(to) => advice && pick.move(pot, to)}
          />
        ))}
      </section>
      {untold && <RoundResult result={untold} onDone={() => setToldOf(untold.round)} />}
    </Frame>
  );
}

function hint(view: TableView, pick: Pick, player: Address) {
  if (pick.source) return "Moving a stake changes two totals at once, for a small fee.";
  if (pick.target) return "Gold pots would win. Try − and +: one chip turns Even and Odd.";
  if (view.paid[player]) return "Every bid changes the winners. Save a move for the last seconds.";
  return "A pot wins if its total fits its name when time runs out. Tap one.";
}

function Fees({ room, view }: { room: TableRoom; view: TableView }) {
  if (me.value?.address !== view.settings.treasury) return null;
  return (
    <>
      <h2>Your table's fees</h2>
      <Act
        room={room}
        action={{ do: "collect" }}
        label={`Collect ${count(view.fees, "chip")}`}
        disabled={!view.fees}
      />
    </>
  );
}
