import { useEffect, useState } from "preact/hooks";
import { arcade } from "./arcade";
import chip from "./chip.svg";
import { cardOf, type Pages, pagesOf } from "./games";
import { Account } from "./pages/Account";
import { Lobby } from "./pages/Lobby";
import { Welcome } from "./pages/Welcome";
import { path } from "./router";
import { Toasts } from "./ui/Toasts";

export function App() {
  const [, game, rest] = path.value.match(/^\/([a-z]+)\/(new|\d{1,15})\/?$/) ?? [];
  const known = arcade.games.includes(game);
  useEffect(() => {
    document.title = known ? `${cardOf(game).title} · Parlour` : "Parlour";
  }, [game, known]);
  return (
    <>
      <header class="top">
        <a class="brand" href="/">
          <img src={chip} alt="" width="26" height="26" /> Parlour
        </a>
        <Account />
      </header>
      <main>
        {arcade.deployment.embedded ? (
          <Welcome />
        ) : (
          <Wallets contract={known ? cardOf(game).contract : undefined} />
        )}
        {known ? <GamePage key={path.value} game={game} rest={rest} /> : <Lobby lost={path.value !== "/"} />}
      </main>
      <Toasts />
    </>
  );
}

function Wallets({ contract }: { contract?: string }) {
  const [loaded, setLoaded] = useState<typeof import("./wallet/WalletBar")>();
  useEffect(() => void import("./wallet/WalletBar").then(setLoaded), []);
  return loaded ? <loaded.WalletBar contract={contract} /> : null;
}

function GamePage({ game, rest }: { game: string; rest: string }) {
  const [pages, setPages] = useState<Pages | "failed">();
  useEffect(() => {
    pagesOf(game).then(setPages, () => setPages("failed"));
  }, [game]);
  if (pages === "failed") return <p class="notice">The game did not load. Reload the page to try again.</p>;
  if (!pages) return <p class="notice">Loading…</p>;
  return rest === "new" ? <pages.New /> : <pages.Play id={Number(rest)} />;
}
