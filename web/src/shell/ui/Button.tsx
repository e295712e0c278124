/** The one kind of button that changes something. It shows its cost, runs once, and is never pressed by accident. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { complain } from "../toasts";
import { count } from "../words";
import { Dialog } from "./Dialog";

/** For this long after it appears or changes its meaning, a tap was aimed at something else. */
const SETTLING_MS = 450;

export interface ButtonProps {
  label: string;
  /** In chips. It is added to the label, unless that already says it. */
  cost?: number;
  /** What else the button's effect hangs on, such as its target. */
  meaning?: unknown;
  /** For what cannot be undone. */
  confirm?: Question;
  disabled?: boolean;
  /** Whether Enter in its form presses it. */
  submits?: boolean;
  class?: string;
  busyLabel?: string;
  /** Shown after the label. */
  children?: ComponentChildren;
  run: () => unknown;
}

interface Question {
  title: string;
  body: ComponentChildren;
  yes: string;
}

export function Button(props: ButtonProps) {
  const { cost = 0, confirm, disabled, submits, busyLabel = "Sending…", children, run } = props;
  const chips = count(cost, "chip");
  const label = cost > 0 && !props.label.includes(chips) ? `${props.label} for ${chips}` : props.label;
  const [isSettling, settle] = useSettling(JSON.stringify([label, props.meaning]));
  const [isAsking, setAsking] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const isRunning = useRef(false);

  const runOnce = async () => {
    if (isRunning.current) return;
    isRunning.current = true;
    setAsking(false);
    setBusy(true);
    try {
      await run();
    } catch (error) {
      complain(error);
    }
    isRunning.current = false;
    setBusy(false);
    settle();
  };
  const press = (event: MouseEvent) => {
    event.preventDefault();
    const isEnterInAField = event.detail === 0 && document.activeElement !== event.currentTarget;
    if (isSettling && !isEnterInAField)
      settle(); // So no run of taps gets through, however long.
    else if (confirm && !disabled) setAsking(true);
    else if (!disabled) runOnce();
  };
  // With `disabled` itself, the keyboard's focus would be lost at each press.
  return (
    <>
      <button
        type={submits ? "submit" : "button"}
        class={props.class}
        aria-disabled={Boolean(disabled) || isBusy || isSettling}
        data-off={Boolean(disabled) || isBusy}
        onClick={press}
      >
        {isBusy ? busyLabel : label}
        {!isBusy && children}
      </button>
      {isAsking && confirm && (
        <Dialog title={confirm.title} onClose={() => setAsking(false)}>
          <div class="stack">{confirm.body}</div>
          <div class="row wrap">
            <button type="button" class="grow" onClick={() => setAsking(false)}>
              No, go back
            </button>
            <Button
              class="primary grow"
              label={confirm.yes}
              cost={cost}
              meaning={props.meaning}
              disabled={disabled}
              run={runOnce}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}

function useSettling(meaning: string) {
  const [settledFor, setSettledFor] = useState<string | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const latest = useRef(meaning);
  latest.current = meaning;
  const settle = () => {
    setSettledFor(null);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setSettledFor(latest.current), SETTLING_MS);
  };
  useLayoutEffect(settle, [meaning]);
  return [settledFor !== meaning, settle] as const;
}
