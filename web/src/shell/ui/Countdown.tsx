import { now } from "../arcade";
import { isLive } from "../stream/tab";
import { timer } from "../words";

/** With no connection the time is not known, since an arcade that is down has stopped its clock. */
export function Countdown({ to }: { to: number }) {
  return <span role="timer">{isLive.value ? timer(to - now.value) : "–:––"}</span>;
}
