import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { api } from "../api";
import { arcade } from "../arcade";
import { cardOf } from "../games";
import { me } from "../player";
import { learnNames, type Names, withNames } from "../ui/Name";
import { sentenceCase } from "../words";

interface Row {
  id: number;
  creator: Address;
  status: string;
  detail: string;
  players: Address[];
  joinable: boolean;
  finished: boolean;
}

const SHOWN = 5;

export function Lobby({ lost }: { lost: boolean }) {
  return (
    <>
      {lost && <p class="notice">There is no page at that address. Here is the lobby.</p>}
      <h1 class="motto">Games of trust, refereed by a contract.</h1>
      <div class="cards">
        {arcade.games.map((game) => (
          <GameCard key={game} game={game} />
        ))}
      </div>
    </>
  );
}

function GameCard({ game }: { game: string }) {
  const { title, noun, pitch, Art } = cardOf(game);
  const [rows, setRows] = useState<Row[]>([]);
  const [all, setAll] = useState(false);
  useEffect(() => {
    const load = async () => {
      const listed = await api<{ rooms: Row[]; names: Names }>(game).catch(() => null);
      if (!listed) return;
      learnNames(listed.names);
      setRows(listed.rooms);
    };
    load();
    const timer = setInterval(() => document.hidden || load(), 3000);
    return () => clearInterval(timer);
  }, [game]);
  const mine = (row: Row) => row.players.includes(me.value?.address as Address);
  const rank = (row: Row) => (row.finished ? 3 : mine(row) ? 0 : row.joinable ? 1 : 2);
  return (
    <section class="card">
      <div class="art felt">
        <Art />
      </div>
      <h2>{title}</h2>
      <p>{pitch}</p>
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
                <span class={rank(row) < 2 ? "tag go" : "tag"}>
                  {["Resume", "Play", "Watch", "Result"][rank(row)]}
                </span>
              </a>
            </li>
          ))}
      </ul>
      {rows.length > SHOWN && !all && (
        <button type="button" class="link" onClick={() => setAll(true)}>
          Show all {rows.length}
        </button>
      )}
      <a class="button" href={`/${game}/new`}>
        New {noun}
      </a>
    </section>
  );
}
