import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { getAddress } from "viem";
import { Account } from "./account/Account";
import { arcade } from "./arcade";
import chip from "./chip.svg";
import { pagesOf } from "./games";
import { keepOwn, own } from "./own/own";
import { Lobby } from "./pages/Lobby";
import { Welcome } from "./pages/Welcome";
import { roomTitle } from "./room/title";
import { path } from "./router";
import { isARoomShowing, openDialogs } from "./toasts";
import { Toasts } from "./ui/Toasts";
import { Trouble } from "./ui/Trouble";
import { hostsNotice, visit } from "./visit";

export function App() {
  const [, first = "", second = ""] = path.value.split("/");
  const isAGame = arcade.games.includes(first);
  const room = isAGame && /^\d{1,15}$/.test(second) ? { game: first, id: Number(second) } : undefined;
  const title = isAGame ? roomTitle.value || arcade.catalogue[first].title : "";
  useEffect(() => {
    document.title = title ? `${title} · Parlour` : "Parlour";
  }, [title]);
  const isForPlayers = !["host", "class", "projector"].includes(first);
  return (
    <>
      <header class="top">
        <a class="brand" href="/" aria-label="Parlour">
          <img src={chip} alt="" width="26" height="26" /> {!room && "Parlour"}
        </a>
        {room && (
          <h1>
            <span>{title}</span>{" "}
            <small>
              {arcade.catalogue[room.game].noun} {room.id}
            </small>
          </h1>
        )}
        <Account />
      </header>
      <main>
        {!room && <Trouble />}
        <HostsNotice />
        {isForPlayers && <NamedByTheHost />}
        {isForPlayers && arcade.policy.sign_in === "name" && !room && <Welcome />}
        {isForPlayers && arcade.policy.takes_wallets && (
          <Later load={() => import("./wallet/WalletBar")}>
            {({ WalletBar }) => <WalletBar room={room} />}
          </Later>
        )}
        <Page key={path.value} first={first} second={second} room={room} />
      </main>
      {arcade.sponsor && <Later load={() => import("./sponsor/OwnGas")}>{({ OwnGas }) => <OwnGas />}</Later>}
      {openDialogs.value === 0 && !isARoomShowing.value && <Toasts />}
    </>
  );
}

function HostsNotice() {
  const notice = hostsNotice.value;
  if (!notice || notice === own("notice-read", "")) return null;
  return (
    <Dismissible onDismiss={() => keepOwn("notice-read", notice)}>
      <b>The host:</b> {notice}
    </Dismissible>
  );
}

function NamedByTheHost() {
  const name = visit.value?.named_by_the_host;
  if (!name || name === own("named-by-the-host", "")) return null;
  return (
    <Dismissible onDismiss={() => keepOwn("named-by-the-host", name)}>
      The host has renamed you <bdi>{name}</bdi>. If you sign in with a passphrase, use that name.
    </Dismissible>
  );
}

function Dismissible({ onDismiss, children }: { onDismiss: () => void; children: ComponentChildren }) {
  return (
    <p class="hosts-notice row" role="status">
      <span class="grow">{children}</span>
      <button type="button" onClick={onDismiss}>
        OK
      </button>
    </p>
  );
}

function Page({
  first,
  second,
  room,
}: {
  first: string;
  second: string;
  room?: { game: string; id: number };
}) {
  const league = () => import("./league/pages");
  if (room) return <Later load={() => pagesOf(first)}>{({ Play }) => <Play {...room} />}</Later>;
  if (arcade.games.includes(first) && second === "new")
    return <Later load={() => pagesOf(first)}>{({ New }) => <New game={first} />}</Later>;
  if (first === "standings" && arcade.games.includes(second))
    return <Later load={league}>{({ Standings }) => <Standings game={second} />}</Later>;
  if (first === "players" && /^0x[0-9a-f]{40}$/i.test(second)) {
    return (
      <Later load={league}>
        {({ PlayerPage }) => <PlayerPage player={getAddress(second.toLowerCase())} />}
      </Later>
    );
  }
  const classes = () => import("./classes/pages");
  if (first === "class") return <Later load={classes}>{({ Join }) => <Join code={second} />}</Later>;
  if (first === "projector")
    return <Later load={classes}>{({ Projector }) => <Projector code={second} />}</Later>;
  if (first === "host" && /^\d{1,9}$/.test(second))
    return <Later load={classes}>{({ Classroom }) => <Classroom number={Number(second)} />}</Later>;
  if (first === "host") return <Later load={() => import("./desk/Desk")}>{({ Desk }) => <Desk />}</Later>;
  return <Lobby notice={whyTheLobby(first)} />;
}

function whyTheLobby(game: string) {
  if (game === "") return null;
  if (arcade.left_out.includes(game)) {
    return `The game "${game}" is not running here now. Its rooms and chips are safe, and are back once the host has it installed.`;
  }
  return "There is no page at that address. Here is the lobby.";
}

/** For a part of the page whose script is loaded only when it is needed. */
function Later<T>({
  load,
  children,
}: {
  load: () => Promise<T>;
  children: (loaded: T) => ComponentChildren;
}) {
  const [state, setState] = useState<{ loaded?: T; hasFailed?: boolean }>({});
  useEffect(() => {
    load().then(
      (loaded) => setState({ loaded }),
      () => setState({ hasFailed: true }),
    );
  }, []);
  if (state.hasFailed) return <p class="notice">That did not load. Reload the page to try again.</p>;
  return state.loaded ? children(state.loaded) : null;
}
