import { count, number, span } from "../../shell/words";
import type { Settings } from "./state";

export function Rules({ settings, edition }: { settings: Settings; edition: number }) {
  const { duration, extend, sealed, bid_cap, fair_play } = settings;
  return (
    <>
      <p>Stake chips on the pots. When the clock runs out, each pot wins if its total fits its name.</p>
      <ul>
        <li>
          <b>Lowest</b>, <b>Median</b> and <b>Highest</b> win in that place among the five. A tie loses.
        </li>
        <li>
          <b>Even</b> and <b>Odd</b> win on an even or an odd total, so one chip can turn them.
        </li>
        <li>Several pots can win. A pot that nobody has a stake in always loses.</li>
      </ul>
      <h3>Winning</h3>
      <p>
        The winning pots keep their chips and share half of the losers'. The other half opens the next round.
        A pot's players share it by their stakes, less a fee of {settings.winning_fee}%.
      </p>
      <h3>At this table</h3>
      <ul>
        <li>
          You have {count(settings.max_pots, "bid")} a round, on different pots. The least bid is the average
          pot
          {bid_cap > 0 && `, up to ${number(bid_cap)}`}, and the most is twice that.
        </li>
        {sealed ? (
          <li>
            Bids are sealed for the round's {span(duration)}, and then all opened together, even if you have
            left. Every bid puts up the same deposit, so that nobody can tell its size. You get the change
            back.
          </li>
        ) : (
          <>
            <li>
              You may move a stake to another pot {count(settings.max_reallocations, "time")} a round, for a
              fee of {settings.reallocation_fee}%.
            </li>
            <li>
              A round lasts {span(duration)}.
              {extend > 0 &&
                ` A move in the last ${span(extend)} puts the clock back to that, so you can answer it.`}
              {extend > 0 &&
                fair_play &&
                edition > 2 &&
                ` After ${span(2 * duration)}, only those who have bid can move.`}
              {extend > 0 && fair_play && edition === 2 && ` No round lasts more than ${span(2 * duration)}.`}
            </li>
          </>
        )}
      </ul>
      <p class="muted">
        A player who is alone at a table can take its opening chips. Somebody who plays under several names
        has more bids than you.
      </p>
    </>
  );
}
