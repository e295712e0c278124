/** The controls that go with the board: in the lobby, in a level and between levels. */
import type { Address } from "viem";
import { linkTo } from "../../shell/arcade";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { BotsButton, wordOfTheBots } from "../../shell/room/BotsButton";
import { Message } from "../../shell/room/Message";
import { Button } from "../../shell/ui/Button";
import { DialogButton } from "../../shell/ui/Dialog";
import { Sentence } from "../../shell/ui/Name";
import { Share } from "../../shell/ui/Share";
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
  const inCharge = player === view.creator || player === view.players.X;
  return (
    <>
      <Message>
        {wordOfTheBots(view) ??
          `You get ${span(view.settings.move_time)} a move. Whoever does not play or govern can design levels 2 and 3.`}
      </Message>
      <div class="buttons">
        <Act
          room={room}
          class="primary"
          action={{ do: "join" }}
          label={`Play as ${view.players.X ? "O" : "X"}`}
          disabled={!may(room, "join")}
        />
        {inCharge && <BotsButton room={room} view={view} />}
        <DialogButton label="Invite" title="Invite players and spectators">
          <Share link={linkTo(`/${room.topic}`)} label="The link to this game" />
        </DialogButton>
      </div>
    </>
  );
}

/** What happened last that a player might not understand from the board. */
function latestNews(room: MatchRoom, view: MatchView): string {
  if (view.phase === "revealing")
    return `Waiting for ${view.bidder}, who designed this level, to reveal the cell.`;
  if (view.stale_line) return `${view.stale_line}.`;
  const kinds = ["slash", "toss", "level", "star"];
  const notes = room.notes.value;
  const sinceMyLastMove = notes.slice(
    notes.findLastIndex((note) => note.kind === "move" && note.text.startsWith(me.value?.address ?? "0x")) +
      1,
  );
  const ofThisLevel = sinceMyLastMove.slice(
    sinceMyLastMove.findLastIndex((note) => note.kind === "result") + 1,
  );
  const told = ofThisLevel.filter((note) => kinds.includes(note.kind) && !note.data?.problems).slice(-2);
  const earlier = view.fresh.length < 2 && told.length < 2 ? view.reasons.slice(-1) : [];
  return [...earlier, ...told.map((note) => note.text)].map((sentence) => `${sentence}.`).join(" ");
}

export function Turn({ room, view, aim }: Props & { aim: Aim }) {
  const isPlayer = Object.values(view.players).includes(me.value?.address as Address);
  const isCovered = aim.cell && view.board[aim.cell[0]][aim.cell[1]] === "?";
  const label = () => {
    if (aim.cell) return isCovered ? "Press it" : `Mark ${aim.cell.join(", ")}`;
    return may(room, "play") ? "Tap a cell" : "Not your turn";
  };
  const usual = isPlayer ? `Make ${view.settings.lines[view.level - 1]} in a row.` : "You are watching.";
  const words = isCovered
    ? `It is a star and another move, or a bomb that loses you the ${view.settings.bomb}.`
    : latestNews(room, view) || usual;
  return (
    <>
      <Message isProblem={Boolean(isCovered)}>
        {missedTheBidding(room, view, view.level)} <Sentence text={words} />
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
  const player = me.value?.address as Address;
  const stake = view.contests[view.level - 2]?.stakes[player];
  const earned = view.settings.reward;
  return (
    <>
      <Message>
        <div class="result">
          <h2>
            <Sentence text={view.reasons[view.level - 1]} />
          </h2>
          {stake === "rewarded" && <b>Your design earned {count(earned, "chip")}. </b>}
          {stake === "slashed" && <b>You lost your stake of {count(view.settings.stake, "chip")}. </b>}X has{" "}
          {count(view.points.X, "point")}, and O has {view.points.O}.
        </div>
      </Message>
      <div class="buttons">
        {may(room, "propose") && (
          <Button class="primary" label={`Design level ${view.level + 1}`} run={() => onTurnTo("editor")} />
        )}
        <button type="button" disabled={!proposals} onClick={() => onTurnTo("proposals")}>
          See {count(proposals, "proposal")}
        </button>
      </div>
    </>
  );
}
