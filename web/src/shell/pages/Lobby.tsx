import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { YourClass } from "../classes/YourClass";
import { artOf } from "../games";
import type { Row } from "../generated";
import { withNames } from "../names";
import { me } from "../player";
import { sentenceCase } from "../words";
import { Home } from "./Home";
import { PlayNow } from "./PlayNow";
import { useRows } from "./rows";

const SHOWN = 5;
const SHELVES = { open: "Open", playing: "Being played", quiet: "Gone quiet", finished: "Finished" };

export function Lobby({ notice }: { notice: string | null }) {
  return (
    <>
      {notice && <p class="notice">{notice}</p>}
      <YourClass />
      {me.value && <Home key={me.value.address} player={me.value} />}
      <h1 class="motto">Games of trust, refereed by a contract.</h1>
      <div class="cards">
        {arcade.games.map((game) => (
          <GameCard key={game} game={game} />
        ))}
      </div>
      <div class="cards">
        {arcade.games.map((game) => (
          <Shelves key={game} game={game} />
        ))}
      </div>
    </>
  );
}

function GameCard({ game }: { game: string }) {
  const { title, noun, pitch } = arcade.catalogue[game];
  const Art = artOf(game);
  return (
    <section class="card">
      <div class="art felt">
        <Art />
      </div>
      <h2>{title}</h2>
      <p>{pitch}</p>
      <div class="buttons">
        <PlayNow game={game} />
        <a class="button" href={`/${game}/new`}>
          New {noun}
        </a>
      </div>
    </section>
  );
}

/** A game's rooms, a few at a time. */
function Shelves({ game }: { game: string }) {
  const { title, noun } = arcade.catalogue[game];
  const [shelf, setShelf] = useState("open");
  const [before, setBefore] = useState<number>();
  const listed = useRows<Row>(`${game}?show=${shelf}&limit=${SHOWN}${before ? `&before=${before}` : ""}`, 5);
  const turnTo = (next: string) => {
    setShelf(next);
    setBefore(undefined);
  };
  return (
    <section class="panel">
      <h3>Rooms of {title}</h3>
      <ul class="rooms">
        {listed?.rooms.map((row) => (
          <li key={row.id}>
            <a href={`/${game}/${row.id}`}>
              <span>
                <b>
                  <bdi>{row.title || `${sentenceCase(noun)} ${row.id}`}</bdi>
                </b>{" "}
                · {row.status}
                <small>{withNames(row.detail)}</small>
              </span>
              <span class={row.joinable ? "tag go" : "tag"}>{invitationOf(row)}</span>
            </a>
          </li>
        ))}
      </ul>
      {listed?.rooms.length === 0 && <p class="muted">No {noun} is here now.</p>}
      <div class="shelves">
        <select
          aria-label={`Which of ${title} to list`}
          value={shelf}
          onChange={(event) => turnTo(event.currentTarget.value)}
        >
          {Object.entries(SHELVES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        {(listed?.more || before) && (
          <button
            type="button"
            class="link"
            onClick={() => setBefore(listed?.more ? listed.rooms.at(-1)?.id : undefined)}
          >
            {listed?.more ? "Older" : "Newest"}
          </button>
        )}
        <a href={`/standings/${game}`}>Standings</a>
      </div>
    </section>
  );
}

function invitationOf(row: Row) {
  if (row.finished) return "Result";
  if (me.value && row.players.includes(me.value.address)) return "Resume";
  return row.joinable ? "Play" : "Watch";
}
