import { render } from "preact";
import { App } from "./shell/App";
import { registerIfInstalled, renewIfSubscribed } from "./shell/account/push";
import { api, isProblem } from "./shell/api";
import { openArcade } from "./shell/arcade";
import { followTheClass } from "./shell/classes/student";
import { attendToDuties } from "./shell/duties";
import { followNames } from "./shell/names";
import { followNews } from "./shell/news";
import { followOwnState } from "./shell/own/own";
import { me, restorePlayer } from "./shell/player";
import { startStream } from "./shell/stream/tab";
import { complain } from "./shell/toasts";
import { showThePass, startVisiting } from "./shell/visit";
import "./shell/styles/index.css";

const root = document.getElementById("app") as HTMLElement;

// A browser does not ask again for a script that failed to load, so the page starts afresh.
addEventListener("vite:preloadError", () =>
  api("health").then(
    () => location.reload(),
    () => {},
  ),
);

/** Returns whether the arcade has let this browser in. */
async function enter() {
  try {
    await openArcade();
  } catch (error) {
    if (!isProblem(error, "not_invited")) throw error;
    const { Door, knock } = await import("./shell/pages/Door");
    if (!(await knock())) {
      render(<Door />, root);
      return false;
    }
    await openArcade();
  }
  return true;
}

async function takeALentSeat() {
  if (!location.hash.startsWith("#seat=")) return;
  await import("./shell/room/loans").then(({ borrow }) => borrow(location.hash)).catch(complain);
}

async function start() {
  try {
    if (!(await enter())) return;
  } catch {
    render(<p class="notice">The arcade is not answering. This page will keep trying.</p>, root);
    setTimeout(start, 2000);
    return;
  }
  showThePass();
  restorePlayer();
  await takeALentSeat();
  addEventListener("hashchange", takeALentSeat);
  startStream();
  followNames();
  followOwnState();
  followNews();
  registerIfInstalled();
  attendToDuties();
  startVisiting();
  followTheClass();
  me.subscribe((player) => player && renewIfSubscribed(player).catch(() => {}));
  render(<App />, root);
}

root.replaceChildren();
start();
