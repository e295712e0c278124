/** A reveal, a toss or a vote, large over the board for a moment. */
import { zeroAddress } from "viem";
import type { Note } from "../../shell/generated";
import { useFreshNotes } from "../../shell/room/hooks";
import { Name, Sentence } from "../../shell/ui/Name";
import { Glyph } from "./Grid";
import type { MatchRoom } from "./state";

export const FLOURISHES = ["star", "bomb", "toss", "tally"];

export function Flourish({ room }: { room: MatchRoom }) {
  const note = useFreshNotes(room).findLast((each) => FLOURISHES.includes(each.kind));
  if (!note) return null;
  return (
    <div key={note.number} class={`flourish ${note.kind}`}>
      <Picture of={note} />
      <p>
        <Sentence text={note.text} />
      </p>
    </div>
  );
}

function Picture({ of: { kind, data } }: { of: Note }) {
  if (kind === "toss") return <b class="coin">{String(data?.coin)}</b>;
  if (kind !== "tally") return <Glyph mark={kind === "star" ? "*" : "B"} />;
  const votes = Object.entries(data?.votes as Record<string, number>).sort((a, b) => b[1] - a[1]);
  return (
    <ul class="tally">
      {votes.slice(0, 4).map(([bidder, cast]) => (
        <li key={bidder}>
          {bidder === zeroAddress ? "None" : <Name of={bidder} plain />}
          <span>
            {Array.from({ length: cast }, (_, vote) => (
              <i key={vote} style={{ "--vote": vote }} />
            ))}
          </span>
        </li>
      ))}
    </ul>
  );
}
