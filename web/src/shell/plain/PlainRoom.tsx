import type { Address } from "viem";
import type { Args } from "../abi";
import { arcade, now } from "../arcade";
import type { Action } from "../plan";
import { me } from "../player";
import { BotsButton } from "../room/BotsButton";
import { Frame, Waiting } from "../room/Frame";
import { useRoom } from "../room/hooks";
import { Result } from "../room/Result";
import type { Room, View } from "../room/room";
import { Countdown } from "../ui/Countdown";
import { Sentence } from "../ui/Name";
import { listing, sentenceCase } from "../words";
import { ActionForm } from "./ActionForm";
import { Facts } from "./Facts";

type PlainView = View & Args & { settings: Args };
type PlainAdvice = { legal?: Action[]; summary?: { detail: string; finished: boolean } };

/** What the platform adds to every game's view. */
const FRAME = `game id creator about settings clock edition contracts diverged awaiting steps talk block names
  net owed notes bots rematch title renames opening_cost`.split(/\s+/);

export function PlainRoom({ game, id }: { game: string; id: number }) {
  const room = useRoom<PlainView, PlainAdvice>(game, id);
  const [view, advice] = [room.view.value, room.advice.value];
  if (!view) return <Waiting room={room} />;
  const result = advice?.summary?.finished ? advice.summary.detail : undefined;
  const people = Object.keys(view.net) as Address[];
  const facts = Object.entries(view).filter(
    ([name, value]) => !FRAME.includes(name) && !(name.endsWith("_at") && value === view.awaiting.until),
  );
  // The frame collects winnings, and this page keeps no secrets.
  const kinds = arcade.catalogue[game].actions.filter(
    ({ traits, since_edition }) =>
      traits.every((trait) => trait === "joins") && since_edition <= view.edition,
  );
  const forms = kinds.map((kind) => (
    <ActionForm
      key={kind.verb}
      room={room}
      kind={kind}
      suggested={advice?.legal?.find((action) => action.do === kind.verb)}
      people={people}
    />
  ));
  return (
    <Frame
      room={room}
      clock={<Status room={room} view={view} isOver={Boolean(result)} />}
      controls={result ? <Result room={room} view={view} title={result} players={people} /> : forms}
      rules={<Rules game={game} settings={view.settings} />}
      more={!result && me.value?.address === view.creator && <BotsButton room={room} view={view} />}
      people={people}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="felt plain-table" aria-label="The table" tabIndex={0}>
        <Facts of={Object.fromEntries(facts)} />
      </section>
    </Frame>
  );
}

function Status({ room, view, isOver }: { room: Room; view: View; isOver: boolean }) {
  const { players, until } = view.awaiting;
  const waiting = players.length ? `Waiting for ${listing(players)}` : undefined;
  const latest = room.notes.value.at(-1)?.text ?? "";
  return (
    <header class="plain-status">
      <h2>
        <Sentence text={isOver ? "Over" : (waiting ?? latest)} />
      </h2>
      {until !== null && until > now.value && <Countdown to={until} />}
    </header>
  );
}

function Rules({ game, settings }: { game: string; settings: Args }) {
  const { pitch, noun, actions } = arcade.catalogue[game];
  return (
    <>
      <p>{pitch}</p>
      <ul>
        {actions.map(({ verb, help }) => (
          <li key={verb}>
            <b>{sentenceCase(verb)}.</b> {help}
          </li>
        ))}
      </ul>
      <h3>This {noun}</h3>
      <Facts of={settings} />
    </>
  );
}
