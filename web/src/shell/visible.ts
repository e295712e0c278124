import { signal } from "@preact/signals";

/** Whether this tab is showing. */
export const isVisible = signal(!document.hidden);

document.addEventListener("visibilitychange", () => {
  isVisible.value = !document.hidden;
});
