/** The valid proposals, one at a time and at full size, with the vote or the toss that decides between them. */
import type { Address } from "viem";
import { nameOf } from "../../shell/names";
import { me } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { Message } from "../../shell/room/Message";
import { Name, Sentence } from "../../shell/ui/Name";
import { count, listing, sentenceCase } from "../../shell/words";
import { stakedLayout } from "./bidder";
import { missedTheBidding } from "./Editor";
import { Grid } from "./Grid";
import { type Contest, type MatchRoom, type MatchView, may, withCentre } from "./state";

interface Props {
  room: MatchRoom;
  view: MatchView;
  shown: Contest["proposals"][number];
}

export function Proposal({ room, view, shown }: Props) {
  const secrets = shown.bidder === me.value?.address ? stakedLayout(room, view.level + 1) : null;
  return (
    <div class="felt match-board proposal">
      <Grid
        rows={withCentre(shown.layout, view.board)}
        label={`The layout by ${nameOf(shown.bidder)}`}
        secrets={secrets}
      />
    </div>
  );
}

function standing(room: MatchRoom, view: MatchView, contest: Contest): string {
  const [caller, other] = contest.proposals.map(({ bidder }) => bidder);
  const myVote = contest.votes[me.value?.address as Address];
  if (may(room, "call"))
    return `Call the coin. If you are right your level is played, and if not, the one by ${other}.`;
  if (may(room, "vote")) return "You are a governor, so the vote is yours.";
  if (view.phase === "tossing") return `${caller} has ${contest.called}, and ${other} the other side.`;
  if (view.phase === "calling") return `Waiting for ${caller} to call the coin.`;
  if (view.phase !== "voting")
    return (me.value?.address as Address) in contest.stakes
      ? "Your stake is in. The bids are still open."
      : "";
  return `${myVote ? `You voted for ${myVote}. ` : ""}Waiting for ${listing(view.awaiting.players)}.`;
}

export function ProposalControls({
  room,
  view,
  shown,
  onBrowse,
  onBack,
}: Props & { onBrowse: (bidder: Address) => void; onBack: () => void }) {
  const contest = view.contests.at(-1) as Contest;
  const { proposals } = contest;
  const position = proposals.indexOf(shown);
  const next = proposals[(position + 1) % proposals.length];
  const vote = {
    title: `Vote for the level by ${nameOf(shown.bidder)}?`,
    body: "You have one vote, and cannot change it.",
    yes: "Yes, vote",
  };
  return (
    <>
      <Message>
        <span>
          <b>
            {position + 1} of {proposals.length}
          </b>
          , by <Name of={shown.bidder} />
        </span>
        {view.phase === "voting" && `, with ${count(shown.votes, "vote")}`}.{" "}
        {shown.forced_win && <b class="warning">A forced win for {shown.forced_win}. </b>}
        {missedTheBidding(room, view, contest.level)} <Sentence text={standing(room, view, contest)} />
      </Message>
      <div class="buttons">
        <button type="button" aria-label="Back to the board" onClick={onBack}>
          ‹
        </button>
        <button
          type="button"
          aria-label="Next proposal"
          disabled={proposals.length < 2}
          onClick={() => onBrowse(next.bidder)}
        >
          Next
        </button>
        {may(room, "call") &&
          ["heads", "tails"].map((side) => (
            <Act
              key={side}
              room={room}
              class="primary"
              label={`Call ${side}`}
              action={{ do: "call", side }}
            />
          ))}
        {may(room, "vote") && (
          <Act
            room={room}
            class="primary"
            label="Vote for this one…"
            action={{ do: "vote", target: shown.bidder }}
            confirm={vote}
          />
        )}
        {may(room, "vote-for-none") && (
          <Act
            room={room}
            label="None…"
            action={{ do: "vote-for-none" }}
            confirm={{ ...vote, title: "Vote for none of these?" }}
          />
        )}
      </div>
    </>
  );
}

export function Stakes({ view }: { view: MatchView }) {
  const contests = view.contests.filter((contest) => Object.keys(contest.stakes).length);
  if (!contests.length) return null;
  return (
    <section class="stakes stack">
      {contests.toReversed().map(({ level, stakes, coin }) => (
        <div key={level}>
          <h2>Stakes on level {level}</h2>
          {coin && <p class="muted">The coin came up {coin}.</p>}
          <ul class="plain">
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
