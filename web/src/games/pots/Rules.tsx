import { count, number, span } from "../../shell/words";
import type { Settings } from "./state";

export function Rules({ settings }: { settings: Settings }) {
  return (
    <>
      <p>Stake chips on the pots. When the clock runs out, each pot wins if its total meets its own rule.</p>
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
        A pot's players share it by their stakes, less a fee of {settings.winning_fee}%. Winnings never
        expire.
      </p>
      <h3>At this table</h3>
      <ul>
        <li>
          A round lasts {span(settings.duration)}.
          {settings.extend > 0 && ` A move in the last ${span(settings.extend)} puts the clock back to that.`}
          {settings.extend > 0 &&
            settings.fair_play &&
            ` No round lasts more than ${span(2 * settings.duration)}.`}
        </li>
        <li>
          You have {count(settings.max_pots, "bid")} a round, and one for each pot. The minimum is the average
          pot
          {settings.bid_cap > 0 && `, up to ${number(settings.bid_cap)}`}, and the maximum is twice that.
        </li>
        <li>
          You may move a whole stake to a pot where you have none, {count(settings.max_reallocations, "time")}{" "}
          a round, for a fee of {settings.reallocation_fee}%{settings.fair_play && ", rounded up"}.
        </li>
      </ul>
      <p class="muted">
        Without a cap, each bid raises the minimum by 20 to 40 percent. A player who is alone at a table can
        take its opening chips. The limits count addresses, not people: somebody with several can price others
        out, or have the last word, and the last bid of a round nearly always profits.
      </p>
    </>
  );
}
