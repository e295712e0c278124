import { signal } from "@preact/signals";
import { withNames } from "../names";

interface Toast {
  text: string;
  bad: boolean;
}

const MOST = 2;
const toasts = signal<Toast[]>([]);
/** While a dialog is open, toasts are shown in it, or it would cover them. */
export const openDialogs = signal(0);

function show(text: string, bad: boolean) {
  const toast = { text, bad };
  toasts.value = [...toasts.value.filter((other) => other.text !== text), toast].slice(-MOST);
  const remove = () => (toasts.value = toasts.value.filter((other) => other !== toast));
  const removeOnceSeen = () => setTimeout(remove, bad ? 8000 : 5000);
  if (document.hidden) document.addEventListener("visibilitychange", removeOnceSeen, { once: true });
  else removeOnceSeen();
}

export const tell = (text: string) => show(text, false);
export const complain = (error: unknown) =>
  show(error instanceof Error ? error.message : String(error), true);

/** Taps go through them, so none is in the way. */
export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {toasts.value.map(({ text, bad }) => (
        <p key={text} class={bad ? "toast bad" : "toast"}>
          {withNames(text)}
        </p>
      ))}
    </div>
  );
}
