import { withNames } from "../names";
import { toasts } from "../toasts";

const LONGEST_NAME = 16;

/** Taps go through them, so none is in the way. */
export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {toasts.value.map(({ text, bad }) => (
        <p key={text} class={bad ? "toast bad" : "toast"}>
          {withNames(text, LONGEST_NAME)}
        </p>
      ))}
    </div>
  );
}
