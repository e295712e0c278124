import type { ComponentChildren } from "preact";

/** The controls' line of words. It takes whatever height the buttons leave, and scrolls if that is too little. */
export function Message({ isProblem, children }: { isProblem?: boolean; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class={isProblem ? "message warning" : "message"} role="status" tabIndex={0}>
      {children}
    </div>
  );
}
