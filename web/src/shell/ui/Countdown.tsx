import { now } from "../arcade";
import { timer } from "../words";

export function Countdown({ to }: { to: number }) {
  return <span role="timer">{timer(to - now.value)}</span>;
}
