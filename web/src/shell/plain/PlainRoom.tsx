import type { Address } from "viem";
import type { Args } from "../abi";
import { arcade, now } from "../arcade";
import { useFetched } from "../fetched";
import type { ActionKind, Outcomes } from "../generated";
import type { Action } from "../plan";
import { me } from "../player";
import { BotsButton } from "../room/BotsButton";
import { Frame, Waiting } from "../room/Frame";
import { useRoom } from "../room/hooks";
import { Invite } from "../room/Invite";
import { Message } from "../room/Message";
import { Result } from "../room/Result";
import type { Room, View } from "../room/room";
import { useOwnSeals } from "../seals/hooks";
import { Countdown } from "../ui/Countdown";
import { Sentence } from "../ui/Name";
import { count, listing, sentenceCase } from "../words";
import { ActionForm } from "./ActionForm";
import { Facts } from "./Facts";

type PlainView = View & Args & { settings: Args };
type PlainAdvice = { legal?: Action[]; summary?: { detail: string; finished: boolean; players: Address[] } };

/** What the platform adds to every game's view. */
const FRAME = `game id creator about settings clock edition contracts diverged awaiting steps talk block names
  net owed notes bots rematch title renames opening_cost loans sealing next_on_the_schedule`.split(/\s+/);
/** In a game with sealed moves, the arcade sends these by itself. */
const CHORES = ["open", "unlock", "settle"];

export function PlainRoom({ game, id }: { game: string; id: number }) {
  const room = useRoom<PlainView, PlainAdvice>(game, id);
  const [view, advice] = [room.view.value, room.advice.value];
  if (!view) return <Waiting room={room} />;
  const isOver = advice?.summary?.finished ?? false;
  const people = [...new Set([...(advice?.summary?.players ?? []), ...Object.keys(view.net)])] as Address[];
  const facts = Object.entries(view).filter(
    ([name, value]) => !FRAME.includes(name) && !(name.endsWith("_at") && value === view.awaiting.until),
  );
  const [usual, seldom] = kindsToOffer(view, advice);
  const formsFor = (kinds: ActionKind[]) =>
    kinds.map((kind) => (
      <ActionForm
        key={kind.verb}
        room={room}
        kind={kind}
        suggested={advice?.legal?.find((action) => action.do === kind.verb)}
        people={people}
      />
    ));
  const controls = () => {
    if (isOver)
      return <PlainResult room={room} view={view} title={advice?.summary?.detail ?? ""} people={people} />;
    return usual.length ? formsFor(usual) : <Onlooker room={room} view={view} />;
  };
  return (
    <Frame
      room={room}
      clock={<Status room={room} view={view} isOver={isOver} />}
      controls={controls()}
      rules={<Rules game={game} settings={view.settings} />}
      more={
        !isOver && (
          <>
            {me.value?.address === view.creator && <BotsButton room={room} view={view} />}
            {formsFor(seldom)}
          </>
        )
      }
      isOver={isOver}
      people={people}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="felt plain-table" aria-label="The table" tabIndex={0}>
        <Facts of={Object.fromEntries(facts)} />
      </section>
    </Frame>
  );
}

/** The actions for the controls, and those for the More tab. The frame collects winnings, and this page keeps no secrets. */
function kindsToOffer(view: PlainView, advice: PlainAdvice | null): [ActionKind[], ActionKind[]] {
  const kinds = arcade.catalogue[view.game].actions.filter(
    ({ traits, since_edition, verb }) =>
      !traits.some((trait) => ["claims", "needs_secret", "automatic"].includes(trait)) &&
      since_edition <= view.edition &&
      !(view.sealing && CHORES.includes(verb)),
  );
  const isTheCreators = ({ traits }: ActionKind) => traits.includes("begins") || traits.includes("stops");
  const isLegal = ({ verb }: ActionKind) => advice?.legal?.some((action) => action.do === verb);
  // A game with rounds lists all that is legal. Another's list may lack an action whose value could not be guessed.
  const usual = kinds.filter((kind) => (view.sealing ? isLegal(kind) : !isTheCreators(kind)));
  const isSeldom = (kind: ActionKind) =>
    isTheCreators(kind)
      ? me.value?.address === view.creator
      : kind.fields.length === 0 && kind.traits.length === 0;
  return [usual, kinds.filter((kind) => !usual.includes(kind) && isSeldom(kind))];
}

/** For a player who has nothing to do now. */
function Onlooker({ room, view }: { room: Room; view: View }) {
  const sealed = useOwnSeals(room).map(
    ({ do: verb, ...values }) => `${verb} ${Object.values(values).join(", ")}`,
  );
  const words = sealed.length ? `You sealed: ${listing(sealed)}. It counts even if you leave.` : view.about;
  return (
    <>
      <Message>{view.bots?.excuse ?? words}</Message>
      <div class="buttons">
        <Invite room={room} />
      </div>
    </>
  );
}

function PlainResult({
  room,
  view,
  title,
  people,
}: {
  room: Room;
  view: PlainView;
  title: string;
  people: Address[];
}) {
  const outcome = useFetched<Outcomes>(`${room.topic}/outcomes`).found?.outcomes.at(-1);
  const placeOf = (player: Address) => outcome?.places[player] ?? Infinity;
  const players = people.toSorted((a, b) => placeOf(a) - placeOf(b));
  return (
    <Result room={room} view={view} title={title} players={players} winners={outcome?.winners as Address[]} />
  );
}

function Status({ room, view, isOver }: { room: Room; view: View; isOver: boolean }) {
  const { players, until } = view.awaiting;
  const whom = players.length > 3 ? count(players.length, "player") : listing(players);
  const latest = room.notes.value.findLast(({ kind }) => kind !== "claim")?.text ?? "";
  const waiting = players.length ? `Waiting for ${whom}` : latest;
  return (
    <header class="plain-status">
      <h2>
        <Sentence text={isOver ? "Over" : waiting} />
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
