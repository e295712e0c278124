import { useEffect, useState } from "preact/hooks";
import { arcade } from "./arcade";
import chip from "./chip.svg";
import { type Pages, pagesOf } from "./games";
import { Account } from "./pages/Account";
import { Lobby } from "./pages/Lobby";
import { Welcome } from "./pages/Welcome";
import { path } from "./router";
import { openDialogs, Toasts } from "./ui/Toasts";

export function App() {
  const [, game, rest] = path.value.match(/^\/([a-z0-9]+)\/(new|\d{1,15})\/?$/) ?? [];
  const known = arcade.games.includes(game);
  const id = rest === "new" ? undefined : Number(rest);
  const room = known && id !== undefined ? { game, id } : undefined;
  useEffect(() => {
    document.title = known ? `${arcade.catalogue[game].title} · Parlour` : "Parlour";
  }, [game, known]);
  return (
    <>
      <header class="top">
        <a class="brand" href="/" aria-label="Parlour">
          <img src={chip} alt="" width="26" height="26" /> {!room && "Parlour"}
        </a>
        {room && (
          <h1>
            <span>{arcade.catalogue[game].title}</span>{" "}
            <small>
              {arcade.catalogue[game].noun} {id}
            </small>
          </h1>
        )}
        <Account />
      </header>
      <main>
        {arcade.policy.sign_in === "wallet" && <Wallets room={room} />}
        {arcade.policy.sign_in === "name" && !room && <Welcome />}
        {known ? <GamePage key={path.value} game={game} id={id} /> : <Lobby notice={whyTheLobby(game)} />}
      </main>
      {openDialogs.value === 0 && <Toasts />}
    </>
  );
}

function whyTheLobby(game: string) {
  if (path.value === "/") return null;
  if (arcade.left_out.includes(game)) {
    return `The game "${game}" is not running here now. Its rooms and chips are safe, and are back once the host has it installed.`;
  }
  return "There is no page at that address. Here is the lobby.";
}

function Wallets({ room }: { room?: { game: string; id: number } }) {
  const [loaded, setLoaded] = useState<typeof import("./wallet/WalletBar")>();
  useEffect(() => void import("./wallet/WalletBar").then(setLoaded), []);
  return loaded ? <loaded.WalletBar room={room} /> : null;
}

function GamePage({ game, id }: { game: string; id?: number }) {
  const [pages, setPages] = useState<Pages | "failed">();
  useEffect(() => {
    pagesOf(game).then(setPages, () => setPages("failed"));
  }, [game]);
  if (pages === "failed") return <p class="notice">The game did not load. Reload the page to try again.</p>;
  if (!pages) return <p class="notice">Loading…</p>;
  return id === undefined ? <pages.New game={game} /> : <pages.Play game={game} id={id} />;
}
