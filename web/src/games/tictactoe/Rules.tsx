import { count, span } from "../../shell/words";
import type { Settings } from "./state";

export function Rules({ settings, edition }: { settings: Settings; edition: number }) {
  const { lines, bomb, move_time, stake, reward, reveal_time, fair_play } = settings;
  return (
    <>
      <p>
        Two players play three levels, worth 1, 2 and 3 points. Each board grows round the last, and the crowd
        designs it. Stars break a tie.
      </p>
      <ul>
        <li>
          The levels take {lines[0]}, {lines[1]} and {lines[2]} in a row. At least three of those marks must
          be new. The old ones are fainter.
        </li>
        <li>
          A <b>?</b> hides a star or a bomb. A star is yours, and you move again. A bomb loses the {bomb}.
          {fair_play && " You never have to press one."}
        </li>
        <li>A hatched cell is a wall, which nobody can mark.</li>
        {settings.opener === "loser" && <li>The loser of a level opens the next.</li>}
        <li>Take more than {span(move_time)} over a move, and you lose the match.</li>
      </ul>
      <h3>Designing a level</h3>
      <p>
        Anyone who neither plays nor governs may stake {count(stake, "chip")} on a layout. A layout that
        breaks one of these rules loses the stake.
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
          ? `The governors vote${settings.may_refuse ? ", and may refuse them all" : ""}. `
          : "A lone layout is chosen. Between two, a coin decides. Among more, the governors vote. "}
        The winner earns {count(reward, "chip")} when the level ends, and every stake comes back.
        {fair_play && edition > 2 && " The bids close early when both players are ready."}
      </p>
      <p>
        When a ? is pressed, its designer has {span(reveal_time)} to show what it hides, or loses the stake.
        The page does that for them.
      </p>
      <p class="muted">A designer knows their own stars and bombs, and could tell a player.</p>
    </>
  );
}
