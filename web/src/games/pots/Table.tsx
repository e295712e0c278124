import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { now } from "../../shell/arcade";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { Frame, Waiting } from "../../shell/room/Frame";
import { usePlan, useRoom } from "../../shell/room/hooks";
import { Invite } from "../../shell/room/Invite";
import { Message } from "../../shell/room/Message";
import { chipsChange, Result } from "../../shell/room/Result";
import { useOwnSeals } from "../../shell/seals/hooks";
import { Sentence } from "../../shell/ui/Name";
import { count, listing } from "../../shell/words";
import { Controls } from "./Controls";
import { History, profitOf, RoundResult } from "./History";
import { Pot } from "./Pot";
import { type Pick, usePick } from "./pick";
import { RoundClock } from "./RoundClock";
import { Rules } from "./Rules";
import {
  type Advice,
  POTS,
  type Result as RoundOutcome,
  type SealedBid,
  type TableRoom,
  type TableView,
} from "./state";

const SOUNDS = { bid: "clink", move: "tap", win: "cheer" } as const;

export function Table({ id }: { id: number }) {
  const room = useRoom<TableView, Advice>("pots", id);
  const view = room.view.value;
  return view ? <Seated key={me.value?.address} room={room} view={view} /> : <Waiting room={room} />;
}

/** A watcher's result goes by itself, so that they can follow the next round. */
const WATCHERS_READ_MS = 8000;

/** The result that lies over the pots: of the round that has just ended while the page was open, or at this step of a replay. */
function useResultToShow(room: TableRoom, view: TableView): [RoundOutcome | undefined, (() => void)?] {
  const latest = view.results.at(-1);
  const [toldOf, setToldOf] = useState(room.present.peek()?.view.results.at(-1)?.round ?? 0);
  const isJustOver = latest?.round === (view.is_closed ? view.round : view.round - 1);
  const untold = latest && isJustOver && latest.round > toldOf ? latest : undefined;
  const isWatching = untold && !((me.value?.address as Address) in untold.paid);
  const nextHasBegun = Object.keys(view.paid).length > 0;
  useEffect(() => {
    if (!isWatching || !nextHasBegun) return;
    const timer = setTimeout(() => setToldOf(untold.round), WATCHERS_READ_MS);
    return () => clearTimeout(timer);
  }, [untold?.round, nextHasBegun]);
  if (!room.isPast.value) return [untold, () => setToldOf(untold?.round ?? toldOf)];
  const endsHere = room.notes.value.some(({ kind, step }) => kind === "win" && step === view.steps);
  return [endsHere ? latest : undefined];
}

function Seated({ room, view }: { room: TableRoom; view: TableView }) {
  const [advice, pending] = [room.advice.value, room.pending.value];
  const player = me.value?.address as Address;
  const pick = usePick(view, advice);
  const answer = usePlan(room, pending ? null : pick.action);
  const sealed = useOwnSeals(room) as unknown as SealedBid[];
  const ahead = view.sealing ? undefined : answer?.plan?.view;
  const [result, dismiss] = useResultToShow(room, view);
  const mine = view.results.filter((each) => player in each.paid);
  const people = Object.keys(view.net) as Address[];

  const isWaiting = useComputed(() => now.value < (room.view.value?.start ?? 0)).value;
  const tallest = Math.max(1, 3 * view.opening, ...view.pots, ...(ahead?.pots ?? []));
  const incoming = pending?.do === "allocate" ? pending.pot : pending?.to;
  const controls = () => {
    if (view.is_closed) return <Closing room={room} view={view} players={people} />;
    if (isWaiting) return <Gathering room={room} view={view} />;
    return (
      advice && (
        <Controls room={room} view={view} advice={advice} pick={pick} answer={answer} sealed={sealed} />
      )
    );
  };
  return (
    <Frame
      room={room}
      clock={<RoundClock key={room.isPast.value} view={view} />}
      controls={controls()}
      rules={<Rules settings={view.settings} edition={view.edition} />}
      summary={<History results={view.results} />}
      more={<Fees room={room} view={view} />}
      hint={mine.length ? null : hint(view, pick, player, isWaiting)}
      ownNotes={mine.map((each) => ({
        order: each.round,
        text: `Round ${each.round}: ${chipsChange(profitOf(each, player))}`,
      }))}
      sounds={SOUNDS}
      chapters={["win", "round"]}
      replayFrom={room.present.value?.notes.filter(({ kind }) => kind === "win").at(-2)?.step}
      shownOnTheBoard={["win", "bid"]}
      cover={
        result && <RoundResult room={room} result={result} isTheLast={view.is_closed} onDone={dismiss} />
      }
      isOver={view.is_closed}
      people={people}
    >
      <section class="felt pots">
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
            sealed={sealed.find((bid) => bid.pot === pot)?.amount}
            onPick={() => advice && pick.tap(pot)}
            onLift={() => advice && pick.move(pot)}
            onDrop={(to) => advice && pick.move(pot, to)}
          />
        ))}
      </section>
    </Frame>
  );
}

function Gathering({ room, view }: { room: TableRoom; view: TableView }) {
  const isTheCreator = me.value?.address === view.creator;
  const words = isTheCreator
    ? "Send your friends the link, and start when they are here."
    : `Waiting for the others. ${view.creator} can start the table sooner.`;
  return (
    <>
      <Message>
        <p>
          <Sentence text={words} />
        </p>
      </Message>
      <div class="buttons">
        <Invite room={room} />
        {isTheCreator && <Act room={room} class="primary" label="Start now" action={{ do: "begin" }} />}
      </div>
    </>
  );
}

function Closing({ room, view, players }: { room: TableRoom; view: TableView; players: Address[] }) {
  const gainOf = (player: Address) => view.net[player] + view.owed[player];
  const bidders = players.filter((player) => view.results.some(({ paid }) => player in paid));
  const bestFirst = bidders.toSorted((a, b) => gainOf(b) - gainOf(a));
  const winners = bestFirst.filter((player) => gainOf(player) > 0 && gainOf(player) === gainOf(bestFirst[0]));
  const title = winners.length ? `${listing(winners)} gained the most` : "Nobody made a profit";
  return (
    <Result
      room={room}
      view={view}
      title={title}
      why={`The table closed after ${count(view.round, "round")}`}
      players={bestFirst}
      winners={winners}
    />
  );
}

function hint(view: TableView, pick: Pick, player: Address, isWaiting: boolean) {
  if (view.is_closed) return undefined;
  if (isWaiting) return "A pot wins if its total fits its name when time runs out.";
  if (view.sealing) return "A pot wins if its total fits its name. Guess what the others will bid.";
  if (pick.source) return "Moving a stake changes two totals at once, for a small fee.";
  if (pick.target) return "Gold pots would win. Try − and +: one chip turns Even and Odd.";
  if (view.paid[player]) return "Every bid changes the winners. Tap your stake to move it.";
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
        why={!view.fees && "There are no fees to collect."}
      />
    </>
  );
}
