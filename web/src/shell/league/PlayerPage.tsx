import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { useFetched } from "../fetched";
import type { Career, OwnRow, Ratings } from "../generated";
import { OwnRoom } from "../pages/Home";
import { useRows } from "../pages/rows";
import { me } from "../player";
import { Name } from "../ui/Name";
import { count, number, signed } from "../words";
import { useTrust } from "./Trust";

const ROOMS_IN_A_PAGE = 100;

export function PlayerPage({ player }: { player: string }) {
  const deeds = useTrust(player);
  const { found, problem } = useFetched<Ratings>(`players/${player}/ratings`);
  const [skip, setSkip] = useState(0);
  const listed = useRows<OwnRow>(`players/${player}?skip=${skip}`, 60);
  const isAnother = player !== me.value?.address;
  return (
    <section class="panel sheet-of-paper">
      <h1>
        <Name of={player} plain />
      </h1>
      {problem && <p class="problem">{problem}</p>}
      <h2>Record of trust</h2>
      <dl class="deeds">
        {Object.entries(deeds ?? {}).map(([deed, times]) => (
          <div key={deed}>
            <dt>{deed}</dt>
            <dd>{times}</dd>
          </div>
        ))}
      </dl>
      {found?.ratings.map((career) => (
        <Rating key={`${career.game} ${career.with_bots}`} career={career} />
      ))}
      <h2>Games</h2>
      {listed?.rooms.length === 0 && <p class="muted">None yet.</p>}
      <ul class="rooms">
        {listed?.rooms.map((row) => (
          <OwnRoom
            key={`${row.game}/${row.id}`}
            row={row}
            isAnother={isAnother || (row.finished && !row.owed)}
          />
        ))}
      </ul>
      {listed?.more && (
        <button type="button" onClick={() => setSkip(skip + ROOMS_IN_A_PAGE)}>
          Older games
        </button>
      )}
    </section>
  );
}

const [WIDTH, HEIGHT, LEFT, EDGE] = [320, 90, 34, 7];
/** Where everybody starts. */
const NEWCOMER: Career["history"][number] = [0, 25, 25 / 3];

/** Of rating, for a unit of skill. As in arcade/ratings.py. */
const POINTS = 25;

function Rating({ career }: { career: Career }) {
  const history = [NEWCOMER, ...career.history].map(([time, skill, doubt]) => [
    time,
    1000 + POINTS * (skill - NEWCOMER[1]),
    POINTS * doubt,
  ]);
  const low = Math.floor(Math.min(...history.map(([, skill, doubt]) => skill - doubt)));
  const high = Math.ceil(Math.max(...history.map(([, skill, doubt]) => skill + doubt)));
  const x = (game: number) => LEFT + ((WIDTH - LEFT) * game) / Math.max(1, history.length - 1);
  const y = (value: number) => EDGE + ((HEIGHT - 2 * EDGE) * (high - value)) / (high - low);
  const line = (side: number) =>
    history.map(([, skill, doubt], game) => `${x(game)},${y(skill + side * doubt)}`);
  return (
    <>
      <h2>
        <a href={`/standings/${career.game}`}>{arcade.catalogue[career.game].title}</a>
        {career.with_bots && ", with house bots"}
      </h2>
      <p>
        Rating <b>{number(career.rating)}</b>
        {career.is_provisional && ", provisional"}. {count(career.wins, "win")} of {career.games}, and{" "}
        {signed(career.chips)} chips.
      </p>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`Rating game by game, now ${career.rating}, in a band of its uncertainty`}
      >
        <polygon points={[...line(1), ...line(-1).toReversed()].join(" ")} />
        <polyline points={line(0).join(" ")} />
        {[low, high].map((value) => (
          <text key={value} y={y(value) + 4}>
            {value}
          </text>
        ))}
      </svg>
    </>
  );
}
