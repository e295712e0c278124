/** The players, whose turn it is, and what everyone is waiting for. */
import { me } from "../../shell/player";
import { Countdown } from "../../shell/ui/Countdown";
import { Name, Sentence } from "../../shell/ui/Name";
import { count } from "../../shell/words";
import { Glyph } from "./Grid";
import type { Mark, MatchView } from "./state";

export const titleOfTheResult = (view: MatchView) =>
  view.winner === "draw" ? "The match is a draw" : `${view.players[view.winner as Mark]} wins the match`;

function headline(view: MatchView): string {
  const mover = view.turn && view.players[view.turn];
  return {
    lobby: view.players.X ? "Waiting for a second player" : "Waiting for two players",
    playing: `Level ${view.level}: ${mover === me.value?.address ? "your move" : `${mover} to move`}`,
    revealing: "Star or bomb?",
    bidding: `Bids for level ${view.level + 1} are open`,
    calling: "A coin will choose the level",
    tossing: "The coin is in the air",
    voting: "The governors are voting",
    decided: "The next level is chosen",
    over: "The match is over",
    cancelled: "Cancelled",
  }[view.phase];
}

export function Scoreboard({ view }: { view: MatchView }) {
  return (
    <section class="scoreboard">
      {(["X", "O"] as const).map((mark) => {
        const player = view.players[mark];
        return (
          <div key={mark} class="side" aria-current={view.turn === mark || view.winner === mark}>
            <Glyph mark={mark} />
            <span>
              {player ? <Name of={player} /> : "Free seat"}
              <small>
                {view.winner === mark
                  ? "The winner"
                  : `${count(view.points[mark], "point")} · ★ ${view.stars[mark]}`}
              </small>
            </span>
          </div>
        );
      })}
      <p class="headline">
        <span role="status">
          <Sentence text={headline(view)} />
        </span>
        {view.deadline && <Countdown to={view.deadline} />}
      </p>
    </section>
  );
}
