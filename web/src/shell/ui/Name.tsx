/** Players' names. They are always text, whatever they hold. */
import { isARecording } from "../api";
import { ADDRESS, BOT, isBot, nameOf } from "../names";
import { me } from "../player";

/** It leads to the player's page. In a button it must be `plain`, and in a sentence it is no stop for the Tab key. */
export function Name({ of, plain, isInASentence }: { of: string; plain?: boolean; isInASentence?: boolean }) {
  const isPlain = plain || isARecording();
  const link = isPlain ? {} : { href: `/players/${of}`, tabIndex: isInASentence ? -1 : 0 };
  const Tag = isPlain ? "span" : "a";
  return (
    <Tag class={of === me.value?.address ? "name mine" : "name"} {...link}>
      <bdi>{isBot(of) ? nameOf(of).slice(0, -BOT.length) : nameOf(of)}</bdi>
      {isBot(of) && <small>bot</small>}
    </Tag>
  );
}

/** A sentence from the rules, with a name for each address. */
export function Sentence({ text }: { text: string }) {
  return (
    <>{text.split(ADDRESS).map((part, n) => (n % 2 ? <Name key={n} of={part} isInASentence /> : part))}</>
  );
}
