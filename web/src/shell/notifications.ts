/** Where the browser has no push service, an open tab can still tell a player who is looking elsewhere. */
import { recall } from "./storage";

const mayNotify = () => "Notification" in globalThis && Notification.permission === "granted";

export function notify(text: string) {
  if (!mayNotify() || document.hasFocus() || recall("push", null)) return;
  try {
    new Notification(document.title, { body: text, tag: location.pathname }).onclick = () => focus();
  } catch {
    // Phones show them only from a service worker.
  }
}
