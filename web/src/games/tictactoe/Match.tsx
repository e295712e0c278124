import { useEffect } from "preact/hooks";
import type { Address } from "viem";
import { arcade } from "../../shell/arcade";
import { notify } from "../../shell/notifications";
import { RoomFrame, Waiting } from "../../shell/pages/RoomFrame";
import { me } from "../../shell/player";
import { useRoom } from "../../shell/room";
import { Confirm } from "../../shell/ui/Confirm";
import { Board } from "./Board";
import { useRevealing } from "./bidder";
import { Editor } from "./Editor";
import { Proposals, Stakes } from "./Proposals";
import { Rules } from "./Rules";
import { Scoreboard } from "./Scoreboard";
import { type Advice, type MatchRoom, type MatchView, may } from "./state";

export function Match({ id }: { id: number }) {
  const room = useRoom<MatchView, Advice>("tictactoe", id);
  const view = room.view.value;
  useRevealing(room);
  const waitsForMe = ["play", "call", "vote"].some((verb) => may(room, verb));
  useEffect(() => {
    if (waitsForMe) notify("It is your turn");
  }, [waitsForMe]);
  if (!view) return <Waiting room={room} />;
  const choosing = view.phase !== "over" && view.contests.at(-1)?.level === view.level + 1;
  const bidders = view.contests.flatMap((contest) => Object.keys(contest.stakes) as Address[]);
  const people = [
    ...new Set([...Object.values(view.players), ...bidders, ...(view.settings.governors ?? [])]),
  ];
  const drawing = may(room, "propose");
  return (
    <RoomFrame
      room={room}
      rules={<Rules settings={view.settings} />}
      side={
        <>
          <Stakes view={view} />
          <Leaving room={room} view={view} />
        </>
      }
      people={people}
    >
      <Scoreboard view={view} />
      {view.phase === "lobby" && <Seats room={room} view={view} />}
      {drawing && <Editor key={view.level} room={room} view={view} />}
      {choosing && <Proposals room={room} view={view} />}
      {!drawing && <Board room={room} view={view} />}
    </RoomFrame>
  );
}

function Seats({ room, view }: { room: MatchRoom; view: MatchView }) {
  const player = me.value?.address;
  const inCharge = player === view.creator || player === view.players.X;
  return (
    <div class="row wrap">
      {may(room, "join") && (
        <button
          type="button"
          class="primary"
          disabled={room.pending.value !== null}
          onClick={() => room.act({ do: "join" })}
        >
          Play as {view.players.X ? "O" : "X"}
        </button>
      )}
      {inCharge && arcade.bots && (
        <button type="button" onClick={() => room.inviteBots("players,bidders")}>
          Fill the empty seats with bots
        </button>
      )}
      <span class="muted">Everyone who does not play or govern can bid on levels 2 and 3.</span>
    </div>
  );
}

function Leaving({ room, view }: { room: MatchRoom; view: MatchView }) {
  const player = me.value?.address;
  if (!player || view.edition < 2 || room.step.value !== null) return null;
  if (view.phase === "lobby" && player === view.creator) {
    return (
      <Confirm
        label="Cancel the match"
        question="Cancel this match?"
        consequence="Nobody can join it afterwards. You are owed the rewards that you put up."
        onConfirm={() => room.act({ do: "cancel" })}
      />
    );
  }
  const isUnderWay = !["lobby", "over", "cancelled"].includes(view.phase);
  if (!isUnderWay || !Object.values(view.players).includes(player)) return null;
  return (
    <Confirm
      label="Resign"
      question="Resign this match?"
      consequence="The other player wins the whole match, whatever the score."
      onConfirm={() => room.act({ do: "resign" })}
    />
  );
}
