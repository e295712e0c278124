/** The controls that go with the board: in the lobby, in a level and between levels. */
import type { Address } from "viem";
import type { Note } from "../../shell/generated";
import { inSentences } from "../../shell/news";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { BotsButton, wordOfTheBots } from "../../shell/room/BotsButton";
import { useRefusal } from "../../shell/room/hooks";
import { Invite } from "../../shell/room/Invite";
import { Message } from "../../shell/room/Message";
import { Button } from "../../shell/ui/Button";
import { Sentence } from "../../shell/ui/Name";
import { count, span } from "../../shell/words";
import type { Aim } from "./Board";
import { missedTheBidding } from "./Editor";
import { type MatchRoom, type MatchView, may, type Screen } from "./state";

interface Props {
  room: MatchRoom;
  view: MatchView;
}

export function Seats({ room, view }: Props) {
  const player = me.value?.address;
  const isSeated = player === view.players.X;
  const refusal = useRefusal(room, isSeated ? null : { do: "join" });
  const usual = `You get ${span(view.settings.move_time)} a move. Whoever does not play or govern can design levels 2 and 3.`;
  return (
    <>
      <Message>
        {wordOfTheBots(view) ?? (governs(view) ? "You govern: you vote on the levels." : (refusal ?? usual))}
      </Message>
      <div class="buttons">
        {isSeated ? (
          <Act
            room={room}
            action={{ do: "leave" }}
            label="Leave"
            why={view.edition < 3 && "In this match a seat cannot be given up. Its creator can cancel it."}
          />
        ) : (
          <Act
            room={room}
            class="primary"
            action={{ do: "join" }}
            label={`Play as ${view.players.X ? "O" : "X"}`}
            why={refusal}
          />
        )}
        {(player === view.creator || isSeated) && <BotsButton room={room} view={view} />}
        <Invite room={room} />
      </div>
    </>
  );
}

const governs = (view: MatchView) => view.settings.governors?.includes(me.value?.address as Address) ?? false;

/** What became of the player's latest stake, while that is news. */
function ownStake(view: MatchView) {
  const { stake, reward } = view.settings;
  const contest = view.contests.at(-1);
  const words: Record<string, string> = {
    staked: `You have staked ${count(stake, "chip")} on level ${contest?.level}.`,
    chosen: "This level is yours.",
    refunded: "Your level was not chosen, and your stake is refunded.",
    rewarded: `Your design earned ${count(reward, "chip")}.`,
    slashed: `You lost your stake of ${count(stake, "chip")}.`,
  };
  const player = me.value?.address as Address;
  const ofTheLastLevel = view.phase === "bidding" ? view.contests.at(-2)?.stakes[player] : undefined;
  const fate = contest?.stakes[player] ?? (ofTheLastLevel === "refunded" ? undefined : ofTheLastLevel);
  return fate ? <b>{words[fate]} </b> : null;
}

/** What has happened since the last mark, and might not be understood from the board. */
function latestNews(room: MatchRoom, view: MatchView): string {
  if (view.phase === "revealing")
    return `Waiting for ${view.bidder}, who designed this level, to reveal the cell.`;
  if (view.stale_line) return `${view.stale_line}.`;
  const notes = room.notes.value;
  const sinceTheLastMark = notes.slice(notes.findLastIndex(({ kind }) => kind === "move") + 1);
  const isTold = ({ kind, data }: Note) =>
    ["slash", "toss", "tally", "star"].includes(kind) && !data?.problems;
  return inSentences(sinceTheLastMark.filter(isTold).slice(-1));
}

export function Turn({ room, view, aim }: Props & { aim: Aim }) {
  const isPlayer = Object.values(view.players).includes(me.value?.address as Address);
  const isCovered = aim.cell && view.board[aim.cell[0]][aim.cell[1]] === "?";
  const label = () => {
    if (aim.cell) return isCovered ? "Press it" : "Mark this cell";
    return may(room, "play") ? "Tap a cell" : "Not your turn";
  };
  const goal = `${view.settings.lines[view.level - 1]} in a row`;
  const onlooker = governs(view) ? "You govern, and vote between the levels." : "You are watching.";
  const words = isCovered
    ? `It is a star and another move, or a bomb that loses you the ${view.settings.bomb}.`
    : `${isPlayer ? `Make ${goal}.` : `It takes ${goal}.`} ${latestNews(room, view) || (isPlayer ? "" : onlooker)}`;
  return (
    <>
      <Message isProblem={Boolean(isCovered)}>
        {missedTheBidding(room, view, view.level)} {ownStake(view)}
        <Sentence text={words} />
      </Message>
      {isPlayer && (
        <div class="buttons">
          <Act
            room={room}
            class="primary"
            label={label()}
            action={{ do: "play", cell: aim.cell }}
            disabled={!aim.cell}
          />
        </div>
      )}
    </>
  );
}

export function BetweenLevels({ room, view, onTurnTo }: Props & { onTurnTo: (screen: Screen) => void }) {
  const proposals = view.contests.at(-1)?.proposals.length ?? 0;
  const isReady = view.ready.includes(me.value?.address as Address);
  const rival = Object.values(view.players).find((player) => player !== me.value?.address);
  return (
    <>
      <Message>
        <div class="result">
          <h2>
            <Sentence text={view.reasons[view.level - 1]} />
          </h2>
          {ownStake(view)}
          {isReady && <Sentence text={`The bids close when ${rival} is ready too.`} />}
          {governs(view) && "You vote when the bids close."}
        </div>
      </Message>
      <div class="buttons">
        {may(room, "propose") && (
          <Button class="primary" label={`Design level ${view.level + 1}`} run={() => onTurnTo("editor")} />
        )}
        {(may(room, "ready") || isReady) && (
          <Act
            room={room}
            class="primary"
            action={{ do: "ready" }}
            label={isReady ? "You are ready" : "I am ready"}
            disabled={isReady}
          />
        )}
        <button type="button" disabled={!proposals} onClick={() => onTurnTo("proposals")}>
          {proposals ? `See ${count(proposals, "proposal")}` : "No proposals yet"}
        </button>
      </div>
    </>
  );
}
