/** A player's own rooms, across all games, with the most pressing first. */

import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { arcade, now } from "../arcade";
import { claim } from "../duties";
import type { OwnRow } from "../generated";
import { withNames } from "../names";
import { mutedPlayers } from "../own/own";
import type { Player } from "../player";
import { listen } from "../stream/tab";
import { Button } from "../ui/Button";
import { Countdown } from "../ui/Countdown";
import { count, listing } from "../words";
import { useRows } from "./rows";

const FIRST_SHOWN = 5;
const FIRST_READ = 20;
const DAY = 86400;
const REFRESH_AFTER_MS = 500;

function unreadIn(row: OwnRow) {
  const unmuted = Object.entries<number>(row.unread).filter(([from]) => !mutedPlayers().includes(from));
  return unmuted.reduce((sum, [, messages]) => sum + messages, 0);
}

const isWaiting = (row: OwnRow) =>
  row.awaited || row.owed + row.offers.length + row.news_count + unreadIn(row) > 0;

/** A table never ends, so one that the player only visited leaves the list once it has gone quiet. */
function isIn(row: OwnRow, player: Address) {
  if (row.finished) return false;
  return row.players.includes(player) || row.creator === player || now.peek() - row.active < DAY;
}

/** Rises soon after the stream tells of something that the list may not show. */
function useChanges() {
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refresh = () => {
      timer = undefined;
      setChanges((before) => before + 1);
    };
    const unlisten = listen(({ kind }) => {
      if (["told", "parts", "preferences"].includes(kind)) timer ??= setTimeout(refresh, REFRESH_AFTER_MS);
    });
    return () => {
      unlisten();
      clearTimeout(timer);
    };
  }, []);
  return changes;
}

export function Home({ player }: { player: Player }) {
  const [showsAll, setShowsAll] = useState(false);
  const route = `players/${player.address}${showsAll ? "" : `?limit=${FIRST_READ}`}`;
  const listed = useRows<OwnRow>(route, 20, useChanges());
  const rows = listed?.rooms;
  const yours = rows?.filter((row) => isWaiting(row) || isIn(row, player.address)) ?? [];
  if (!yours.length) return null;
  const owing = yours.filter((row) => row.owed > 0);
  const owed = owing.reduce((sum, row) => sum + row.owed, 0);
  const claimAll = async () => {
    for (const row of owing) await claim(row, player);
  };
  const shown = showsAll ? yours : yours.slice(0, FIRST_SHOWN);
  const mayHaveMore = listed?.more && yours.length === rows?.length;
  return (
    <section class="panel yours">
      <header>
        <h2>Your games</h2>
        {owed > 0 && <Button class="primary" label={`Claim ${count(owed, "chip")}`} run={claimAll} />}
      </header>
      <ul class="rooms">
        {shown.map((row) => (
          <OwnRoom key={`${row.game}/${row.id}`} row={row} />
        ))}
      </ul>
      <div class="shelves">
        {shown.length < yours.length && (
          <button type="button" class="link" onClick={() => setShowsAll(true)}>
            Show {mayHaveMore ? "" : yours.length - shown.length} more
          </button>
        )}
        <a href={`/players/${player.address}`}>All your games, and your record</a>
      </div>
    </section>
  );
}

export function OwnRoom({ row, isAnother }: { row: OwnRow; isAnother?: boolean }) {
  const { title, noun } = arcade.catalogue[row.game];
  return (
    <li>
      <a href={`/${row.game}/${row.id}${isAnother && row.finished ? "?step=0" : ""}`}>
        <span>
          <b>
            <bdi>{row.title || title}</bdi>
          </b>
          , {noun} {row.id}
          <small>{row.finished ? `${row.status}. ${withNames(row.detail)}` : row.status}</small>
          {!isAnother && linesFor(row).map((line, place) => <small key={place}>{withNames(line)}</small>)}
        </span>
        {isAnother ? <span class="tag">{row.finished ? "Replay" : "Watch"}</span> : <Urgency row={row} />}
      </a>
    </li>
  );
}

function linesFor(row: OwnRow) {
  const [earlier, unread] = [row.news_count - row.news.length, unreadIn(row)];
  return [
    row.standing && `${row.standing}.`,
    ...row.offers.map((terms) => `Offer: ${terms}.`),
    ...row.news.toReversed().map(({ text }) => `New: ${text}.`),
    earlier > 0 && `And ${count(earlier, "more thing")} for you.`,
    row.owed > 0 && `You are owed ${count(row.owed, "chip")}, for ${listing(row.owed_for)}.`,
    unread > 0 && count(unread, "unread message"),
  ].filter((line): line is string => Boolean(line));
}

/** Only a deadline that would cost the player something is called their move. */
function Urgency({ row }: { row: OwnRow }) {
  if (row.awaited && row.is_final && row.until) {
    return (
      <span class="tag go">
        Your move <Countdown to={row.until} />
      </span>
    );
  }
  if (row.awaited) return <span class="tag">You can act</span>;
  if (!row.deadline || row.deadline <= now.value) return null;
  return (
    <span class="tag">
      <Countdown to={row.deadline} />
    </span>
  );
}
