/** A room's live stream, which comes back by itself after a sleep, a lost connection or a restart. */
import { reloadIfReplaced, setClock } from "./arcade";
import { permission } from "./notifications";

/** The arcade sends its clock every five seconds, so this much silence is a dead connection. */
const SILENCE_MS = 12_000;

export function follow<T>(topic: string, onMessage: (message: T) => void, onLive: (live: boolean) => void) {
  let source: EventSource | undefined;
  let watchdog: ReturnType<typeof setTimeout>;

  const retryIn = (ms: number) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, ms);
  };
  const heard = (event: MessageEvent) => {
    const message = JSON.parse(event.data);
    setClock(message.clock);
    retryIn(SILENCE_MS);
    onLive(true);
    return message;
  };
  function connect() {
    source?.close();
    clearTimeout(watchdog);
    // A browser has six connections to a host, so tabs in the background give theirs up, unless they notify.
    if (document.hidden && source && permission.value !== "granted") return;
    source = new EventSource(`/api/${topic}/events`);
    source.onmessage = (event) => onMessage(heard(event));
    source.addEventListener("clock", heard);
    source.onerror = () => {
      onLive(false);
      reloadIfReplaced().catch(() => {});
      retryIn(3000);
    };
    source.onopen = () => reloadIfReplaced().catch(() => {});
    retryIn(SILENCE_MS);
  }

  const listeners = new AbortController();
  document.addEventListener("visibilitychange", connect, listeners);
  addEventListener("online", connect, listeners);
  connect();
  return () => {
    listeners.abort();
    clearTimeout(watchdog);
    source?.close();
  };
}
