import { now } from "../arcade";
import { timer } from "../words";

/** A `brief` one gives only the larger unit of a long time, such as `23h`. */
export function Countdown({ to, brief }: { to: number; brief?: boolean }) {
  const text = timer(to - now.value);
  return <span role="timer">{brief ? text.split(" ")[0] : text}</span>;
}
