import type { Args } from "../abi";
import { arcade, now } from "../arcade";
import { RoomFrame, Waiting } from "../pages/RoomFrame";
import type { Action } from "../plan";
import { me } from "../player";
import { type Room, useRoom, type View } from "../room";
import { Countdown } from "../ui/Countdown";
import { Sentence } from "../ui/Name";
import { listing, sentenceCase } from "../words";
import { ActionForm } from "./ActionForm";
import { Facts } from "./Facts";

type PlainView = View & Args & { settings: Args };
type PlainAdvice = { legal?: Action[]; summary?: { detail: string; finished: boolean } };

/** What the platform adds to every game's view. */
const FRAME = `game id creator about settings clock edition contracts diverged awaiting steps talk block names
  net owed notes whole`.split(/\s+/);

export function PlainRoom({ game, id }: { game: string; id: number }) {
  const room = useRoom<PlainView, PlainAdvice>(game, id);
  const [view, advice] = [room.view.value, room.advice.value];
  if (!view || !advice) return <Waiting room={room} />;
  const result = advice.summary?.finished ? advice.summary.detail : undefined;
  const people = Object.keys(view.net);
  const facts = Object.entries(view).filter(
    ([name, value]) => !FRAME.includes(name) && !(name.endsWith("_at") && value === view.awaiting.until),
  );
  // The frame has the Claim button, and this page keeps no secrets.
  const kinds = arcade.catalogue[game].actions.filter(
    ({ traits, since_edition }) =>
      traits.every((trait) => trait === "joins") && since_edition <= view.edition,
  );
  return (
    <RoomFrame room={room} rules={<Rules game={game} settings={view.settings} />} people={people}>
      <section class="felt plain-table">
        <Status room={room} view={view} result={result} />
        <Facts of={Object.fromEntries(facts)} />
      </section>
      {!result &&
        kinds.map((kind) => (
          <ActionForm
            key={kind.verb}
            room={room}
            kind={kind}
            suggested={advice.legal?.find((action) => action.do === kind.verb)}
            people={people}
          />
        ))}
      {!result && arcade.bots && me.value?.address === view.creator && (
        <button type="button" class="link" onClick={() => room.inviteBots("players")}>
          Add house bots
        </button>
      )}
    </RoomFrame>
  );
}

function Status({ room, view, result }: { room: Room; view: View; result?: string }) {
  const { players, until } = view.awaiting;
  const waiting = players.length ? `Waiting for ${listing(players)}` : undefined;
  const latest = room.notes.value.at(-1)?.text ?? "";
  return (
    <header>
      <h2>
        <Sentence text={result ?? waiting ?? latest} />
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
