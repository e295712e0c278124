import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DialogButton } from "../ui/Dialog";

/** The controls' words. They take whatever height the buttons leave, and offer the rest if that is too little. */
export function Message({ isProblem, children }: { isProblem?: boolean; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [isCut, setCut] = useState(false);
  const measure = () => box.current && setCut(box.current.scrollHeight > box.current.clientHeight + 4);
  useLayoutEffect(() => void measure());
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="words">
      <div ref={box} class={isProblem ? "message warning" : "message"} role="status">
        {children}
      </div>
      {isCut && (
        <DialogButton label="Read all" title="In full">
          <div>{children}</div>
        </DialogButton>
      )}
    </div>
  );
}
