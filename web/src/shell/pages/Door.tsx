/** What somebody sees whom the arcade does not let in. A member needs no code, so their key is tried first. */
import { Refused } from "../api";
import { learnTheId } from "../arcade";
import chip from "../chip.svg";
import { askTheDesk, takeTheSecret } from "../desk/client";
import { keptPlayers, playerInLink, playerOf } from "../player";
import { OneField } from "../ui/OneField";
import { payAVisit } from "../visit";

/** Returns whether this browser has been let in. The arcade leaves it a cookie if so. */
export async function knock(): Promise<boolean> {
  await learnTheId();
  const tries: (() => Promise<unknown>)[] = keptPlayers().map((kept) => () => payAVisit(playerOf(kept)));
  if (location.hash.startsWith("#key=")) tries.unshift(async () => payAVisit(playerInLink(location.hash)));
  if (location.pathname === "/host") {
    takeTheSecret();
    tries.unshift(() => askTheDesk(""));
  }
  for (const tryOne of tries) {
    try {
      await tryOne();
      return true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
  }
  return false;
}

export function Door() {
  const rejoin = async (link: string) => {
    const player = playerInLink(link);
    await payAVisit(player);
    location.hash = `key=${player.secret.slice(2)}`;
    location.reload();
  };
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src={chip} alt="" width="26" height="26" /> Parlour
        </span>
      </header>
      <main>
        <section class="panel stack">
          <h1>This arcade is by invitation</h1>
          <p>Ask its host for the link. If you were sent one, it has been replaced since.</p>
          <OneField
            id="link"
            label="Played here before? Paste your rejoin link"
            button="Rejoin"
            submit={rejoin}
          />
        </section>
      </main>
    </>
  );
}
