/** Players' names. They are always text, whatever they hold. */
import { ADDRESS, BOT, isBot, nameOf } from "../names";
import { me } from "../player";

export function Name({ of }: { of: string }) {
  return (
    <span class={of === me.value?.address ? "name mine" : "name"}>
      <bdi>{isBot(of) ? nameOf(of).slice(0, -BOT.length) : nameOf(of)}</bdi>
      {isBot(of) && <small>bot</small>}
    </span>
  );
}

/** A sentence from the rules, with a name for each address. */
export function Sentence({ text }: { text: string }) {
  return <>{text.split(ADDRESS).map((part, n) => (n % 2 ? <Name key={n} of={part} /> : part))}</>;
}
