/** A player's own rooms, across all games: first those that wait for them. */

import { useRef } from "preact/hooks";
import type { Address } from "viem";
import { arcade } from "../arcade";
import { claim } from "../duties";
import type { OwnRow } from "../generated";
import { withNames } from "../names";
import type { Player } from "../player";
import { recall } from "../storage";
import { parts } from "../stream/tab";
import { Button } from "../ui/Button";
import { Countdown } from "../ui/Countdown";
import { count, listing } from "../words";
import { useRows } from "./rows";

const MOST_SHOWN = 12;

function unreadIn(row: OwnRow) {
  const muted = recall<string[]>("muted", []);
  return Object.entries<number>(row.unread).reduce(
    (sum, [from, messages]) => sum + (muted.includes(from) ? 0 : messages),
    0,
  );
}

const isWaiting = (row: OwnRow) => row.awaited || row.owed > 0 || row.offers.length > 0 || unreadIn(row) > 0;

/** A table that somebody once bid at is not a game that they are in. */
const isIn = (row: OwnRow, player: Address) => !row.finished && row.players.includes(player);

/** Rises when the stream tells of something that the list does not show yet. */
function useNews(rows?: OwnRow[]) {
  const news = useRef({ count: 0, seen: "" });
  const summary = (list: Pick<OwnRow, "game" | "id" | "awaited" | "owed" | "offers">[]) =>
    list
      .filter((each) => each.awaited || each.owed || each.offers.length)
      .map((each) => [each.game, each.id, each.awaited, each.owed, each.offers.length].join());
  const told = parts.value.map(
    (part) => [part, rows?.find((row) => row.game === part.game && row.id === part.id)] as const,
  );
  const differing = told.filter(([part, row]) => summary([part]).join() !== summary(row ? [row] : []).join());
  const seen = JSON.stringify(differing.map(([part]) => part));
  if (rows && differing.length && seen !== news.current.seen)
    news.current = { count: news.current.count + 1, seen };
  return news.current.count;
}

export function Home({ player }: { player: Player }) {
  const latest = useRef<OwnRow[]>(undefined);
  const rows = useRows<OwnRow>(`players/${player.address}`, 20, useNews(latest.current))?.rooms;
  latest.current = rows;
  const shown = rows?.filter((row) => isWaiting(row) || isIn(row, player.address)) ?? [];
  if (!shown.length) return null;
  const owing = shown.filter((row) => row.owed > 0);
  const owed = owing.reduce((sum, row) => sum + row.owed, 0);
  const claimAll = async () => {
    for (const row of owing) await claim(row, player);
  };
  return (
    <section class="panel yours">
      <header>
        <h2>Your games</h2>
        {owed > 0 && <Button class="primary" label={`Claim ${count(owed, "chip")}`} run={claimAll} />}
      </header>
      <ul class="rooms">
        {shown.slice(0, MOST_SHOWN).map((row) => (
          <OwnRoom key={`${row.game}/${row.id}`} row={row} />
        ))}
      </ul>
      <a href={`/players/${player.address}`}>All your games, and your record</a>
    </section>
  );
}

export function OwnRoom({ row, isAnother }: { row: OwnRow; isAnother?: boolean }) {
  const { title, noun } = arcade.catalogue[row.game];
  const unread = unreadIn(row);
  return (
    <li>
      <a href={`/${row.game}/${row.id}${isAnother && row.finished ? "?step=0" : ""}`}>
        <span>
          <b>
            <bdi>{row.title || title}</bdi>
          </b>
          , {noun} {row.id}
          <small>{row.finished ? withNames(row.detail) : row.status}</small>
          {!isAnother && row.owed > 0 && (
            <small>{`You are owed ${count(row.owed, "chip")}, for ${listing(row.owed_for)}.`}</small>
          )}
          {!isAnother && row.offers.map((terms) => <small key={terms}>Offer: {withNames(terms)}.</small>)}
          {!isAnother && unread > 0 && <small>{count(unread, "unread message")}</small>}
        </span>
        {!isAnother && row.awaited && (
          <span class="tag go">Your move {row.until && <Countdown to={row.until} />}</span>
        )}
        {isAnother && <span class="tag">{row.finished ? "Replay" : "Watch"}</span>}
      </a>
    </li>
  );
}
