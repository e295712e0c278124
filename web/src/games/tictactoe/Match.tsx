import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { notify } from "../../shell/notifications";
import { me } from "../../shell/player";
import { CheckedAct, givingUp } from "../../shell/room/Act";
import { Frame, Waiting } from "../../shell/room/Frame";
import { useRoom } from "../../shell/room/hooks";
import { Result } from "../../shell/room/Result";
import { count } from "../../shell/words";
import { Board, useAim } from "./Board";
import { BetweenLevels, Seats, Turn } from "./Controls";
import { EditorControls, EditorGrid, useDesign } from "./Editor";
import { FLOURISHES, Flourish } from "./Flourish";
import { hintFor } from "./hints";
import { Proposal, ProposalControls, Stakes } from "./Proposals";
import { Rules } from "./Rules";
import { Scoreboard, titleOfTheResult } from "./Scoreboard";
import { type Advice, type MatchRoom, type MatchView, may, type Screen } from "./state";

const SOUNDS = {
  move: "tap",
  star: "clink",
  bomb: "boom",
  toss: "clink",
  result: "cheer",
  proposal: "clink",
} as const;

export function Match({ id }: { id: number }) {
  const room = useRoom<MatchView, Advice>("tictactoe", id);
  const view = room.view.value;
  const waitsForMe = ["play", "call", "vote"].some((verb) => may(room, verb));
  useEffect(() => {
    if (waitsForMe) notify("It is your turn");
  }, [waitsForMe]);
  return view ? <Table room={room} view={view} /> : <Waiting room={room} />;
}

/** Between levels the finished board stays, until the player turns away from it or the bidding closes. */
function useScreen(room: MatchRoom, view: MatchView): [Screen, (screen: Screen) => void] {
  const moment = `${view.level} ${view.phase === "bidding"}`;
  const [chosen, setChosen] = useState<{ screen: Screen; moment: string }>();
  const choose = (screen: Screen) => setChosen({ screen, moment });
  const isChoosing = ["calling", "tossing", "voting"].includes(view.phase);
  if (!isChoosing && view.phase !== "bidding") return ["board", choose];
  if (chosen?.moment !== moment || room.isPast.value) return [isChoosing ? "proposals" : "board", choose];
  if (chosen.screen === "editor" && !may(room, "propose"))
    return [view.contests.at(-1)?.proposals.length ? "proposals" : "board", choose];
  return [chosen.screen, choose];
}

function Table({ room, view }: { room: MatchRoom; view: MatchView }) {
  const [screen, setScreen] = useScreen(room, view);
  const aim = useAim(room, view);
  const design = useDesign(room, view, screen === "editor");
  const [browsed, setBrowsed] = useState<Address>();
  const proposals = view.contests.at(-1)?.proposals ?? [];
  const proposal = proposals.find(({ bidder }) => bidder === (browsed ?? me.value?.address)) ?? proposals[0];
  const players = Object.values(view.players);
  const bidders = view.contests.flatMap((contest) => Object.keys(contest.stakes) as Address[]);
  const common = { room, view };
  const showBoard = () => setScreen("board");

  const controls = () => {
    if (screen === "editor") return <EditorControls {...common} design={design} onBack={showBoard} />;
    if (screen === "proposals")
      return <ProposalControls {...common} shown={proposal} onBrowse={setBrowsed} onBack={showBoard} />;
    if (view.phase === "lobby") return <Seats {...common} />;
    if (view.phase === "playing" || view.phase === "revealing") return <Turn {...common} aim={aim} />;
    if (view.phase === "over") return <Ending {...common} />;
    if (view.phase === "cancelled")
      return <Result {...common} title="This match was cancelled" players={players} />;
    return <BetweenLevels {...common} onTurnTo={setScreen} />;
  };
  return (
    <Frame
      room={room}
      clock={<Scoreboard view={view} />}
      controls={controls()}
      rules={<Rules settings={view.settings} edition={view.edition} />}
      summary={<Stakes view={view} />}
      more={<Leaving {...common} />}
      hint={hintFor(room, view, screen)}
      sounds={SOUNDS}
      shownOnTheBoard={["move", "start", "result", "win", "level", "ready", "phase", ...FLOURISHES]}
      isOver={view.phase === "over" || view.phase === "cancelled"}
      chapters={["start", "level", "result", "star", "bomb"]}
      people={[...new Set([...players, ...bidders, ...(view.settings.governors ?? [])])]}
    >
      {screen === "board" && <Board key={room.isPast.value} {...common} aim={aim} />}
      {screen === "editor" && <EditorGrid view={view} design={design} />}
      {screen === "proposals" && <Proposal {...common} shown={proposal} />}
      <Flourish room={room} />
    </Frame>
  );
}

function Ending({ room, view }: { room: MatchRoom; view: MatchView }) {
  const winners = Object.entries(view.players).flatMap(([mark, player]) =>
    mark === view.winner ? [player] : [],
  );
  const players = [...new Set([...winners, ...Object.values(view.players)])];
  const earned =
    view.contests.filter(({ stakes }) => Object.values(stakes).includes("rewarded")).length *
    view.settings.reward;
  return (
    <Result
      room={room}
      view={view}
      title={titleOfTheResult(view)}
      why={view.results.length === 3 ? `${view.verdict}. ${view.reasons.at(-1)}` : view.verdict}
      chipsWhy={
        earned > 0 &&
        me.value?.address === view.creator &&
        `The designers of the levels earned ${count(earned, "chip")} of yours.`
      }
      players={players as Address[]}
      winners={winners as Address[]}
    />
  );
}

function Leaving({ room, view }: { room: MatchRoom; view: MatchView }) {
  const player = me.value?.address;
  if (!player || view.edition < 2) return null;
  if (view.phase === "lobby" && player === view.creator) {
    const body = "Nobody can join it afterwards. You get back the rewards that you put up.";
    return (
      <CheckedAct
        room={room}
        action={{ do: "cancel" }}
        label="Cancel the match…"
        confirm={{ title: "Cancel this match?", body, yes: "Yes, cancel the match" }}
      />
    );
  }
  const isUnderWay = !["lobby", "over", "cancelled"].includes(view.phase);
  if (!isUnderWay || !Object.values(view.players).includes(player)) return null;
  const body = "The other player wins the whole match, whatever the score.";
  return (
    <CheckedAct
      room={room}
      action={{ do: "resign" }}
      {...givingUp(view)}
      label="Resign…"
      confirm={{ title: "Resign this match?", body, yes: "Yes, resign" }}
    />
  );
}
