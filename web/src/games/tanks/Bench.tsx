/** The strip under the board. It has the prize and the jury of the dead, unless something waits for the player's word. */
import { now } from "../../shell/arcade";
import { Act } from "../../shell/room/Act";
import { Countdown } from "../../shell/ui/Countdown";
import { Name, Sentence } from "../../shell/ui/Name";
import { count, listing, number } from "../../shell/words";
import { Badge } from "./Panels";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, colourOf, waitsForTruce } from "./state";

const JURORS_DRAWN = 5;

interface Props {
  room: BattleRoom;
  view: BattleView;
  pilot: Pilot | null;
}

export function Bench({ room, view, pilot }: Props) {
  const call = pilot?.alive && callTo({ room, view, pilot });
  return (
    <div class="bench" data-calls={Boolean(call)}>
      {call || (
        <>
          <Jurors view={view} />
          <span>
            Prize <b>{number(view.prize)}</b>
          </span>
        </>
      )}
    </div>
  );
}

function callTo({ room, view, pilot }: Props & { pilot: Pilot }) {
  const { address, advice } = pilot;
  const whoAsks = (askers: string[]) =>
    askers.length > 1 ? `${askers.length} tanks ask` : `${listing(askers)} asks`;
  if (view.pause_asked_until && !view.pause_askers.includes(address)) {
    return (
      <>
        <span>
          <Sentence text={`${whoAsks(view.pause_askers)} to pause for `} />
          <Countdown to={view.pause_asked_until} />
        </span>
        <Act room={room} label="Agree" action={{ do: "pause", until: view.pause_asked_until }} />
      </>
    );
  }
  if (view.paused_until) return null;
  if (advice.absent_at) {
    return (
      <>
        {advice.absent_at > now.value ? (
          <span>
            Act in <Countdown to={advice.absent_at} /> to keep your share
          </span>
        ) : (
          <span>You are absent, with no share in the win</span>
        )}
        <Act room={room} label="I am here" action={{ do: "check-in" }} />
      </>
    );
  }
  if (view.truce.length === 0 || waitsForTruce(view).join() !== address) return null;
  return (
    <>
      <span>The truce waits only for you</span>
      <button type="button" onClick={() => (room.tab.value = "Treaties")}>
        See it
      </button>
    </>
  );
}

function Jurors({ view }: { view: BattleView }) {
  const jurors = Object.entries(view.jurors);
  if (jurors.length === 0) return <span>The dead will sit here, as the jury</span>;
  const verdict = Object.keys(view.votes).length ? "is tied" : `of ${count(jurors.length, "tank")}`;
  return (
    <>
      <span class="jurors">
        {jurors.slice(0, JURORS_DRAWN).map(([juror, vote]) => (
          <i key={juror} data-voted={vote !== null}>
            <Badge colour={colourOf(view.seats.indexOf(juror))} />
          </i>
        ))}
      </span>
      <span class="grow">
        {view.jury_leader ? (
          <>
            The jury curses <Name of={view.jury_leader} plain />
          </>
        ) : (
          `The jury ${verdict}`
        )}
      </span>
    </>
  );
}
