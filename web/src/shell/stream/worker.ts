/** The hub, in a worker that all of a browser's tabs share. Its timers run on while they are hidden. */
import { serve } from "./hub";

addEventListener("connect", (event) => serve((event as MessageEvent).ports[0]));
