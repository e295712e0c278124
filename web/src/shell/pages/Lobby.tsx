import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { artOf } from "../games";
import { withNames } from "../names";
import { me } from "../player";
import { sentenceCase } from "../words";
import { PlayNow } from "./PlayNow";
import { type Row, useRows } from "./rows";
import { YourRooms } from "./YourRooms";

const SHOWN = 5;
/** In the order in which rooms are listed. */
const INVITATIONS = ["Resume", "Play", "Watch", "Result"];

function invitationOf(row: Row) {
  if (row.finished) return "Result";
  if (me.value && row.players.includes(me.value.address)) return "Resume";
  return row.joinable ? "Play" : "Watch";
}

export function Lobby({ notice }: { notice: string | null }) {
  return (
    <>
      {notice && <p class="notice">{notice}</p>}
      <h1 class="motto">Games of trust, refereed by a contract.</h1>
      {me.value && <YourRooms key={me.value.address} player={me.value.address} />}
      <div class="cards">
        {arcade.games.map((game) => (
          <GameCard key={game} game={game} />
        ))}
      </div>
    </>
  );
}

function GameCard({ game }: { game: string }) {
  const { title, noun, pitch } = arcade.catalogue[game];
  const Art = artOf(game);
  const rows = useRows<Row>(game);
  const [all, setAll] = useState(false);
  const rank = (row: Row) => INVITATIONS.indexOf(invitationOf(row));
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
      <ul class="rooms">
        {rows
          .toSorted((a, b) => rank(a) - rank(b))
          .slice(0, all ? undefined : SHOWN)
          .map((row) => (
            <li key={row.id}>
              <a href={`/${game}/${row.id}`}>
                <span>
                  <b>
                    {sentenceCase(noun)} {row.id}
                  </b>{" "}
                  · {row.status}
                  <small>{withNames(row.detail)}</small>
                </span>
                <span class={rank(row) < 2 ? "tag go" : "tag"}>{invitationOf(row)}</span>
              </a>
            </li>
          ))}
      </ul>
      {rows.length > SHOWN && !all && (
        <button type="button" class="link" onClick={() => setAll(true)}>
          Show all {rows.length}
        </button>
      )}
    </section>
  );
}
