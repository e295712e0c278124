import { count, span } from "../../shell/words";
import type { Settings } from "./state";

export function Rules({ settings }: { settings: Settings }) {
  const { lines, bomb, move_time, stake, reward, reveal_time } = settings;
  return (
    <>
      <p>
        Two players play three levels, worth 1, 2 and 3 points. Each board grows round the last. Stars break a
        tie. A player who takes more than {span(move_time)} over a move loses the match.
      </p>
      <ul>
        <li>
          The levels are won by {lines[0]}, {lines[1]} and {lines[2]} in a row. At least three of those marks
          must be played in that level. The older ones are fainter.
        </li>
        <li>
          Instead of marking, you may press a covered cell. A star is yours, and you move again. A bomb loses
          the {bomb}.
        </li>
        <li>
          A hatched cell is a wall, which nobody can mark. The last level's covered cells, stars and bombs
          become walls. So do this level's covered cells, if its designer does not reveal one in time.
        </li>
        {settings.fair_play && (
          <li>A level is drawn when no empty cell is left, so you never have to press.</li>
        )}
        {settings.opener === "loser" && (
          <li>The loser of a level opens the next. After a draw, the other player does.</li>
        )}
      </ul>
      <h3>Designing a level</h3>
      <p>
        Anyone who neither plays nor governs may stake {count(stake, "chip")} on a layout. An invalid one
        loses the stake.
      </p>
      <ol>
        <li>Only the outer two rings of cells may be used.</li>
        <li>There are as many X as O, and at least one of each.</li>
        <li>No two X touch, and no two O, even at a corner.</li>
        <li>A row or a column holds at most one X and one O.</li>
        <li>There are exactly three stars or bombs.</li>
      </ol>
      <p>
        {settings.may_refuse || settings.quorum
          ? `The governors vote${settings.may_refuse ? ", and may refuse them all" : ""}. ${settings.quorum ? `A proposal needs ${count(settings.quorum, "vote")}. ` : ""}`
          : "One proposal is simply chosen. Between two, a coin decides. Among more, the governors vote. "}
        The others get their stakes back, and the winner gets theirs and {count(reward, "chip")} when the
        level ends, if each pressed cell was revealed within {span(reveal_time)}.
      </p>
      {settings.fair_play && (
        <p>
          A copy of another proposal is refused. If a bidder does not reveal, the players share the stake and
          the turn passes.
        </p>
      )}
      <p class="muted">
        A bidder knows their own covered cells and could tell a player. No contract can stop that.
      </p>
    </>
  );
}
