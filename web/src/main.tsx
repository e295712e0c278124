import { render } from "preact";
import { App } from "./shell/App";
import { openArcade } from "./shell/arcade";
import { restorePlayer } from "./shell/player";
import "./shell/theme.css";
import "./shell/shell.css";

const root = document.getElementById("app") as HTMLElement;

async function start() {
  try {
    await openArcade();
  } catch {
    render(<p class="notice">The arcade is not answering. This page will keep trying.</p>, root);
    setTimeout(start, 2000);
    return;
  }
  restorePlayer();
  render(<App />, root);
}

start();
