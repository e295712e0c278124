/** What the player's fingers have just done, so that a button can tell a stray tap from a meant one. */

/** Taps that follow each other this quickly and closely are one run, aimed at whatever the first one hit. */
const RUN_MS = 400;
const RUN_PIXELS = 30;
/** What changes this soon after the player has done something is their own doing. */
const OWN_DOING_MS = 1000;

export interface Run {
  taps: number;
  /** The meaning of the button that its first tap hit, if it hit one. */
  aimedAt?: string;
  /** The link or the dialog that its first tap hit, if any. */
  beganIn?: Element | null;
}

let run: Run = { taps: 0 };
let lastTap = { at: -Infinity, x: 0, y: 0 };
let lastTouch = { at: -Infinity, x: 0, y: 0 };
let lastKeyAt = -Infinity;

const spotOf = (event: MouseEvent) => ({ at: performance.now(), x: event.clientX, y: event.clientY });

function noteATap(event: MouseEvent) {
  const tap = spotOf(event);
  const isNear = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < RUN_PIXELS;
  const isByKeyboard = event.detail === 0;
  const landedIn = (event.target as Element).closest("a, dialog");
  if (isByKeyboard || !isNear || tap.at - lastTap.at > RUN_MS) run = { taps: 0, beganIn: landedIn };
  run.taps += 1;
  lastTap = tap;
  if (landedIn && landedIn !== run.beganIn) {
    // It appeared under a finger that was still tapping something else.
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", noteATap, true);
addEventListener("pointerup", (event) => (lastTouch = spotOf(event)), true);
addEventListener("keydown", () => (lastKeyAt = performance.now()), true);

export const presentRun = () => run;

/** Whether the player has just done something, and their finger is not over that element. */
export function hasJustActedAwayFrom(element: Element) {
  if (lastKeyAt > lastTouch.at) {
    return performance.now() - lastKeyAt < OWN_DOING_MS && document.activeElement !== element;
  }
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isUnderTheFinger =
    lastTouch.x >= left && lastTouch.x <= right && lastTouch.y >= top && lastTouch.y <= bottom;
  return performance.now() - lastTouch.at < OWN_DOING_MS && !isUnderTheFinger;
}
