import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** A `details` whose content is made only once it is opened. */
export function Unfolding({ summary, children }: { summary: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
