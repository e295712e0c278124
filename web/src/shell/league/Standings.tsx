import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { useFetched } from "../fetched";
import type { Standings as Listed } from "../generated";
import { learnNames } from "../names";
import { Choice } from "../ui/Choice";
import { Name } from "../ui/Name";
import { number, signed } from "../words";

const FIRST_SHOWN = 25;
const COMPANY = [
  { value: false, label: "People only" },
  { value: true, label: "With house bots" },
];

export function Standings({ game }: { game: string }) {
  const [bots, setBots] = useState(false);
  const [season, setSeason] = useState({ since: "", until: "" });
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const days = Object.entries(season).filter(([, day]) => day);
  const query = new URLSearchParams([["bots", String(bots)], ["limit", String(limit)], ...days]);
  const { found, problem } = useFetched<Listed>(`standings/${game}?${query}`);
  const rows = found?.standings;
  learnNames(Object.fromEntries((rows ?? []).map(({ player, name }) => [player, name])));
  const day = (end: "since" | "until", label: string) => (
    <div class="setting">
      <label for={end}>{label}</label>
      <input
        id={end}
        type="date"
        value={season[end]}
        onChange={(event) => setSeason({ ...season, [end]: event.currentTarget.value })}
      />
    </div>
  );
  return (
    <section class="panel sheet-of-paper">
      <h1>
        Standings <small>{arcade.catalogue[game].title}</small>
      </h1>
      <Choice legend="Which games?" options={COMPANY} value={bots} onChange={setBots} />
      <details>
        <summary>{days.length ? "For a season" : "For all time"}</summary>
        <div class="row wrap">
          {day("since", "From")}
          {day("until", "To")}
        </div>
      </details>
      {problem && <p class="problem">{problem}</p>}
      {rows?.length === 0 && <p class="muted">No such game has been finished yet.</p>}
      {rows && rows.length > 0 && (
        <table class="standings">
          <thead>
            <tr>
              <th>Player</th>
              <th>Rating</th>
              <th>Won</th>
              <th>Chips</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.player}>
                <td>
                  {row.rank && `${row.rank}. `}
                  <Name of={row.player} />
                </td>
                <td>
                  {row.rank && <b>{number(row.rating)}</b>}
                  {row.is_provisional && <small>{row.rank ? "provisional" : "not rated"}</small>}
                </td>
                <td>
                  {row.wins}/{row.games}
                </td>
                <td>{signed(row.chips)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {found?.more && (
        <button type="button" class="link" onClick={() => setLimit(4 * limit)}>
          Show more
        </button>
      )}
      <p class="muted">
        Everyone starts at 1,000, and gains most by beating those who are rated higher. A rating is
        provisional for the first five games. Chips are all that a player has gained, counting what they can
        claim.
      </p>
    </section>
  );
}
