/** The one kind of button that changes something. It shows its cost, runs once, and is never pressed by accident. */
import type { ComponentChildren, RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { withNames } from "../names";
import { complain, takeBack, tell } from "../toasts";
import { count } from "../words";
import { Dialog } from "./Dialog";
import { hasJustActedAwayFrom, presentRun } from "./taps";

/** For this long after it appears or changes by itself, a tap was aimed at something else. */
const SETTLING_MS = 450;
const TOO_SOON = "That button had just changed, so your tap did nothing.";

export interface ButtonProps {
  label: string;
  /** In chips. It is added to the label, unless that already says it. */
  cost?: number;
  /** What else the button's effect hangs on, such as its target. */
  meaning?: unknown;
  /** All that the player means by it, where its label follows a price that they have chosen to follow. */
  intent?: unknown;
  /** Why it would be refused. It is then off, and a tap says why. */
  why?: string | null | false;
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
  const { cost = 0, confirm, why, submits, busyLabel = "Sending…", children, run } = props;
  const chips = count(cost, "chip");
  const label = cost > 0 && !props.label.includes(chips) ? `${props.label} for ${chips}` : props.label;
  const disabled = props.disabled || Boolean(why);
  const element = useRef<HTMLButtonElement>(null);
  const meaning = JSON.stringify([useId(), props.intent ?? [label, props.meaning]]);
  const isSettling = useSettling(meaning, element);
  const finishedAt = useRef(-Infinity);
  const [isAsking, setAsking] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const isRunning = useRef(false);

  const runOnce = async () => {
    if (isRunning.current) return;
    isRunning.current = true;
    takeBack(TOO_SOON);
    setAsking(false);
    setBusy(true);
    try {
      await run();
    } catch (error) {
      complain(error);
    }
    isRunning.current = false;
    setBusy(false);
    finishedAt.current = performance.now();
  };
  const press = (event: MouseEvent) => {
    event.preventDefault();
    const taps = presentRun();
    if (taps.taps === 1) taps.aimedAt = meaning;
    const isARepeat = taps.taps > 1 && performance.now() - finishedAt.current < SETTLING_MS;
    const isEnterInAField = event.detail === 0 && document.activeElement !== event.currentTarget;
    if (taps.aimedAt !== meaning || isARepeat || isRunning.current) return;
    if (disabled) tell(why || "");
    else if (isSettling && !isEnterInAField) tell(TOO_SOON);
    else if (confirm) setAsking(true);
    else runOnce();
  };
  // With `disabled` itself, the keyboard's focus would be lost at each press.
  return (
    <>
      <button
        type={submits ? "submit" : "button"}
        ref={element}
        class={props.class}
        title={why ? withNames(why) : undefined}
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
              why={why}
              run={runOnce}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Whether a button has only just taken on its meaning, and not because the player picked or typed something. */
function useSettling(meaning: string, element: RefObject<HTMLElement | null>) {
  const [settledFor, setSettledFor] = useState<string | null>(null);
  useLayoutEffect(() => {
    if (element.current && hasJustActedAwayFrom(element.current)) return setSettledFor(meaning);
    const timer = setTimeout(() => setSettledFor(meaning), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [meaning]);
  return settledFor !== meaning;
}
