/** Short messages for the player, which go away by themselves. */
import { signal } from "@preact/signals";

interface Toast {
  text: string;
  bad: boolean;
  shownAt: number;
}

const MOST = 2;
/** A player who taps on after this long has read it, or does not mean to. */
const READ_AFTER_MS = 2000;
export const toasts = signal<Toast[]>([]);
/** While a dialog is open, toasts are shown in it, or it would cover them. */
export const openDialogs = signal(0);
/** A room shows them over its board, where they cover no clock, purse or control. */
export const isARoomShowing = signal(false);

function show(text: string, bad: boolean) {
  if (text === "") return;
  const toast = { text, bad, shownAt: performance.now() };
  toasts.value = [...toasts.value.filter((other) => other.text !== text), toast].slice(-MOST);
  const remove = () => (toasts.value = toasts.value.filter((other) => other !== toast));
  const removeOnceSeen = () => setTimeout(remove, bad ? 8000 : 5000);
  if (document.hidden) document.addEventListener("visibilitychange", removeOnceSeen, { once: true });
  else removeOnceSeen();
}

addEventListener("pointerup", () => {
  const isUnread = ({ shownAt }: Toast) => performance.now() - shownAt < READ_AFTER_MS;
  if (!toasts.value.every(isUnread)) toasts.value = toasts.value.filter(isUnread);
});

export function takeBack(text: string) {
  toasts.value = toasts.value.filter((toast) => toast.text !== text);
}

export const tell = (text: string) => show(text, false);
export const complain = (error: unknown) =>
  show(error instanceof Error ? error.message : String(error), true);
