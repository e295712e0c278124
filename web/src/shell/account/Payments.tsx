/** Each change of the player's purse. With the line for top-ups, they add up to what it holds. */
import { useState } from "preact/hooks";
import { chips } from "../chips";
import { roomName } from "../duties";
import { useFetched } from "../fetched";
import type { Payments as Page } from "../generated";
import { learnNames, withNames } from "../names";
import type { Player } from "../player";
import { knownBlock } from "../rpc";
import { Change } from "../ui/Change";

const IN_A_PAGE = 100;

export function Payments({ player }: { player: Player }) {
  const [skip, setSkip] = useState(0);
  const [block] = useState(knownBlock);
  const { found, problem } = useFetched<Page>(
    `players/${player.address}/payments?skip=${skip}&block=${block}`,
  );
  if (!found) return <p class={problem ? "problem" : "muted"}>{problem ?? "Loading…"}</p>;
  learnNames(found.names);
  return (
    <ol class="plain payments">
      {found.payments.map((payment, place) => (
        <li key={skip + place}>
          <span>
            {withNames(payment.text)} <small class="muted">{roomName(payment)}</small>
          </span>
          <Change chips={payment.chips} />
        </li>
      ))}
      <li>
        {found.more ? (
          <button type="button" class="link" onClick={() => setSkip(skip + IN_A_PAGE)}>
            Show earlier
          </button>
        ) : (
          <>
            <span>Top-ups, and chips that came or went outside the games</span>
            {chips.value !== null && <Change chips={chips.value - found.total} />}
          </>
        )}
      </li>
    </ol>
  );
}
