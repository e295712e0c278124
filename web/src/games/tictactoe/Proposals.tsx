import { Name, nameOf } from "../../shell/ui/Name";
import { count, sentenceCase } from "../../shell/words";
import { Grid } from "./Grid";
import { type Contest, type MatchRoom, type MatchView, may } from "./state";

/** The valid proposals side by side, covered, with the vote or the toss that decides between them. */
export function Proposals({ room, view }: { room: MatchRoom; view: MatchView }) {
  const contest = view.contests.at(-1) as Contest;
  return (
    <fieldset class="panel" disabled={room.pending.value !== null}>
      <header>
        <h2>Proposals for level {contest.level}</h2>
        {view.phase === "voting" && (
          <span class="muted">
            {contest.voted.length} of {view.settings.governors?.length} have voted
          </span>
        )}
      </header>
      {!contest.proposals.length && (
        <p class="muted">None yet. With none, the level has nothing round its centre.</p>
      )}
      {may(room, "call") && (
        <div class="row">
          {["heads", "tails"].map((side) => (
            <button
              key={side}
              type="button"
              class="primary grow"
              onClick={() => room.act({ do: "call", side })}
            >
              {sentenceCase(side)}
            </button>
          ))}
        </div>
      )}
      {view.phase === "tossing" && (
        <p class="row">
          <span class="coin spinning" /> <Name of={contest.proposals[0].bidder} /> has {contest.called}.
        </p>
      )}
      <ul class="proposals">
        {contest.proposals.map(({ bidder, layout, votes, forced_win }) => (
          <li key={bidder}>
            <div class="felt">
              <Grid rows={layout} label={`The layout by ${nameOf(bidder)}`} />
            </div>
            <span>
              <Name of={bidder} />
              {view.phase === "voting" && ` · ${count(votes, "vote")}`}
            </span>
            {forced_win && <small class="warning">A forced win for {forced_win}</small>}
            {may(room, "vote") && (
              <button
                type="button"
                class="primary"
                aria-label={`Vote for ${nameOf(bidder)}`}
                onClick={() => room.act({ do: "vote", target: bidder })}
              >
                Vote
              </button>
            )}
          </li>
        ))}
      </ul>
    </fieldset>
  );
}

export function Stakes({ view }: { view: MatchView }) {
  const contests = view.contests.filter((contest) => Object.keys(contest.stakes).length);
  if (!contests.length) return null;
  return (
    <section class="panel stakes">
      {contests.toReversed().map(({ level, stakes, coin }) => (
        <div key={level}>
          <h2>Stakes on level {level}</h2>
          {coin && <p class="muted">The coin came up {coin}.</p>}
          <ul class="plain scroll">
            {Object.entries<string>(stakes).map(([bidder, fate]) => (
              <li key={bidder}>
                <Name of={bidder} />
                <span class={`tag ${fate}`}>{sentenceCase(fate)}</span>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
