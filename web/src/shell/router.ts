import { signal } from "@preact/signals";

export const path = signal(location.pathname);

export function go(to: string) {
  history.pushState(null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

addEventListener("popstate", () => {
  path.value = location.pathname;
});

addEventListener("click", (event) => {
  const link = (event.target as Element).closest?.("a[href^='/']:not([download])");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href") as string);
});
