/** Reaching a player who is looking at another tab. Browsers allow it only over HTTPS or on localhost. */
import { signal } from "@preact/signals";

const possible = isSecureContext && "Notification" in globalThis;

export const permission = signal<NotificationPermission>(possible ? Notification.permission : "denied");

export async function askToNotify() {
  permission.value = await Notification.requestPermission();
}

export function notify(text: string) {
  if (permission.value !== "granted" || document.hasFocus()) return;
  try {
    new Notification(document.title, { body: text, tag: location.pathname }).onclick = () => focus();
  } catch {
    permission.value = "denied"; // Some phones show them only from a service worker.
  }
}
