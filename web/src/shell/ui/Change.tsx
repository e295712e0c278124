import { signed } from "../words";

/** Chips that were gained or lost. */
export function Change({ chips }: { chips: number }) {
  return (
    <b class="change" data-sign={Math.sign(chips)}>
      {signed(chips)}
    </b>
  );
}
