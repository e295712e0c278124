/** The players, whose turn it is, and what everyone is waiting for. */
import { me } from "../../shell/player";
import { Countdown } from "../../shell/ui/Countdown";
import { Name, Sentence } from "../../shell/ui/Name";
import { count } from "../../shell/words";
import { Glyph } from "./Grid";
import type { Mark, MatchView } from "./state";

function headline(view: MatchView): string {
  const mover = view.turn && view.players[view.turn];
  const last = view.results.at(-1);
  const result = last === "draw" ? "A draw." : `${view.players[last as Mark]} won level ${view.level}.`;
  return {
    lobby: view.players.X ? "Waiting for a second player" : "Waiting for two players",
    playing: `Level ${view.level}: ${view.settings.lines[view.level - 1]} in a row. ${mover === me.value?.address ? "Your move" : `${mover} to move`}`,
    revealing: `${mover} pressed a covered cell. Star or bomb?`,
    bidding: `${result} Bids for level ${view.level + 1} are open`,
    calling: `${view.contests.at(-1)?.proposals[0]?.bidder} calls the toss`,
    tossing: "The coin is in the air",
    voting: "The governors are voting",
    decided: "The next level is chosen",
    over:
      view.winner === "draw" ? "The match is a draw" : `${view.players[view.winner as Mark]} wins the match`,
    cancelled: "This match was cancelled",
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
                {count(view.points[mark], "point")} · ★ {view.stars[mark]}
              </small>
            </span>
          </div>
        );
      })}
      <p class="outcome headline">
        <span role="status">
          <Sentence text={headline(view)} />
        </span>
        {view.deadline && <Countdown to={view.deadline} />}
      </p>
    </section>
  );
}
