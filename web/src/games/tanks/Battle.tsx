import { useMemo, useState } from "preact/hooks";
import type { Address } from "viem";
import { me } from "../../shell/player";
import { CheckedAct, givingUp } from "../../shell/room/Act";
import { Frame, Waiting } from "../../shell/room/Frame";
import { useRoom } from "../../shell/room/hooks";
import { Result } from "../../shell/room/Result";
import { BOARD } from "../../shell/room/room";
import { Bench } from "./Bench";
import { Board } from "./Board";
import { Clock } from "./Clock";
import { Donation } from "./Donation";
import { Geometry } from "./geometry";
import { hintFor } from "./hints";
import { Muster, MusterControls, useGuestList } from "./Muster";
import { Offer } from "./Offer";
import { Orders } from "./Orders";
import { Jury, Roster } from "./Panels";
import { Pausing } from "./Pausing";
import { Podium, placeOf } from "./Podium";
import { usePilot } from "./pilot";
import { Rules } from "./Rules";
import { useSealed } from "./secret/sealed";
import { type Advice, type BattleRoom, type BattleView, type Cell, same } from "./state";
import { Treaties } from "./Treaties";

const SOUNDS = {
  shot: "shot",
  death: "fall",
  move: "tap",
  offer: "clink",
  revival: "cheer",
  win: "cheer",
} as const;

export function Battle({ id }: { id: number }) {
  const room = useRoom<BattleView, Advice>("tanks", id);
  const view = room.view.value;
  return view ? <Field key={me.value?.address} room={room} view={view} /> : <Waiting room={room} />;
}

/** A tank stays selected as it moves. */
function useSelection(view: BattleView) {
  const [picked, pick] = useState<Address | Cell | null>(null);
  const tankOn = (cell: Cell | null) =>
    view.seats.find((player) => player in view.tanks && same(cell, view.tanks[player].at));
  return {
    target: typeof picked === "string" && picked in view.tanks ? picked : null,
    cell: typeof picked === "string" ? (view.tanks[picked]?.at ?? null) : picked,
    select: (cell: Cell | null) => pick(tankOn(cell) ?? cell),
    /** It keeps a later selection, since a move takes a while to land. */
    clear: () => pick((latest) => (latest === picked ? null : latest)),
  };
}

function Field({ room, view }: { room: BattleRoom; view: BattleView }) {
  const shape = useMemo(() => new Geometry(view.settings), []);
  const sealed = useSealed(room);
  const pilot = usePilot(room, view, shape, sealed.points);
  const { target, cell, select, clear } = useSelection(view);
  const [offerTo, setOfferTo] = useState<Address | null>(null);
  const [showsThePlaces, setShowsThePlaces] = useState(true);
  useGuestList(room, view);
  const player = me.value?.address as Address;
  const playing = view.phase === "playing";
  const started = playing || view.phase === "over";
  const offers = view.treaties.filter(
    (each) => each.state === "offered" && each.target === player && !each.obstacle,
  );

  const controls = () => {
    if (playing)
      return (
        <Orders
          room={room}
          view={view}
          shape={shape}
          pilot={pilot}
          cell={cell}
          target={target}
          onMoved={clear}
          onOffer={setOfferTo}
        />
      );
    if (view.verdict)
      return (
        <Result
          room={room}
          view={view}
          title={view.verdict}
          why={placeOf(view, player)}
          players={view.places.map(([placed]) => placed as Address)}
          winners={view.winners as Address[]}
        />
      );
    if (view.phase === "cancelled")
      return (
        <Result
          room={room}
          view={view}
          title="This game was cancelled"
          why="Everyone gets back what they paid"
          players={view.seats}
        />
      );
    return <MusterControls room={room} view={view} />;
  };
  const more = (
    <>
      {playing && <Jury view={view} />}
      {started && <Roster view={view} pilot={pilot} onSelect={select} />}
      <Pausing room={room} view={view} pilot={pilot} />
      <Donation room={room} view={view} />
      <Leaving room={room} view={view} isAlive={pilot?.alive} />
    </>
  );
  return (
    <Frame
      room={room}
      clock={<Clock view={view} pilot={pilot} />}
      controls={controls()}
      rules={<Rules view={view} />}
      tab={
        playing && {
          name: "Treaties",
          marks: offers.length,
          content: <Treaties room={room} view={view} pilot={pilot} />,
        }
      }
      more={more}
      hint={
        view.seats.includes(player)
          ? hintFor(view, pilot, { target, cell, offers: offers.length })
          : undefined
      }
      ownNotes={sealed.notes}
      sounds={SOUNDS}
      chapters={["start", "death", "revival", "betrayal", "pace", "win"]}
      shownOnTheBoard={["start", "win"]}
      isOver={view.phase === "over" || view.phase === "cancelled"}
      people={view.seats}
    >
      {started ? (
        <Board room={room} view={view} shape={shape} pilot={pilot} selected={cell} onSelect={select} />
      ) : (
        <Muster room={room} view={view} />
      )}
      {playing && <Bench room={room} view={view} pilot={pilot} />}
      {view.phase === "over" && showsThePlaces && (
        <Podium view={view} onClose={() => setShowsThePlaces(false)} />
      )}
      {view.phase === "over" && !showsThePlaces && (
        <div class="bench">
          <span>The game is over</span>
          <button type="button" onClick={() => setShowsThePlaces(true)}>
            See the places
          </button>
        </div>
      )}
      {offerTo && playing && !room.isPast.value && (
        <Offer
          room={room}
          view={view}
          shape={shape}
          pilot={pilot}
          target={offerTo}
          onClose={() => setOfferTo(null)}
        />
      )}
    </Frame>
  );
}

function Leaving({ room, view, isAlive }: { room: BattleRoom; view: BattleView; isAlive?: boolean }) {
  if (view.edition < 2) return null;
  if (isAlive) {
    const body =
      "Your tank dies for good. You will have no vote, and nobody can revive you. You keep any prize for your place.";
    return (
      <CheckedAct
        room={room}
        action={{ do: "resign" }}
        {...givingUp(view)}
        onDone={() => (room.tab.value = BOARD)}
        label="Resign…"
        confirm={{ title: "Resign this game?", body, yes: "Yes, resign" }}
      />
    );
  }
  if (view.phase !== "lobby" || me.value?.address !== view.creator) return null;
  const body = "It never starts, and everyone gets back what they paid.";
  return (
    <CheckedAct
      room={room}
      action={{ do: "cancel" }}
      label="Cancel the game…"
      confirm={{ title: "Cancel this game?", body, yes: "Yes, cancel the game" }}
    />
  );
}
