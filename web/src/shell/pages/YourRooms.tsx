import type { Address } from "viem";
import { arcade } from "../arcade";
import { count } from "../words";
import { type Row, useRows } from "./rows";

interface OwnRow extends Row {
  game: string;
  owed: number;
  awaited: boolean;
}

/** The rooms, of any game and however old, that wait for the player or owe them chips. */
export function YourRooms({ player }: { player: Address }) {
  const rows = useRows<OwnRow>(`players/${player}`).filter((row) => row.awaited || row.owed > 0);
  if (!rows.length) return null;
  return (
    <section class="panel yours">
      <h2>Waiting for you</h2>
      <ul class="rooms">
        {rows.map(({ game, id, status, awaited, owed }) => (
          <li key={`${game}/${id}`}>
            <a href={`/${game}/${id}`}>
              <span>
                <b>{arcade.catalogue[game].title}</b>, {arcade.catalogue[game].noun} {id}
                <small>{status}</small>
              </span>
              <span class="tag go">{awaited ? "Your move" : `${count(owed, "chip")} to claim`}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
