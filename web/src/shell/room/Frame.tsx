/** The layout of every room. The clock, the board and the controls share the screen, and the rest is in tabs. */
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { isARecording } from "../api";
import { arcade, linkTo } from "../arcade";
import { withNames } from "../names";
import { isNews, onScreen } from "../news";
import { notify } from "../notifications";
import { Welcome } from "../pages/Welcome";
import { me, publish, requirePlayer } from "../player";
import { play, type Tone } from "../sound";
import { chainTrouble, isLive } from "../stream/tab";
import { isARoomShowing, openDialogs } from "../toasts";
import { OneField } from "../ui/OneField";
import { Share } from "../ui/Share";
import { Toasts } from "../ui/Toasts";
import { Trouble } from "../ui/Trouble";
import { Hint } from "./Hint";
import { IsShowing, useFreshNotes } from "./hooks";
import { Lending, LentSeats } from "./Lending";
import { useReadMarks } from "./marks";
import { Owed } from "./Owed";
import { BOARD, type Room } from "./room";
import { Scrubber } from "./Scrubber";
import { type OwnNote, Story } from "./Story";
import { roomTitle } from "./title";
import { WhileAway } from "./WhileAway";

export interface Tab {
  name: string;
  /** How many things in it wait for the player. */
  marks?: number;
  content: ComponentChildren;
}

interface Props {
  room: Room;
  clock: ComponentChildren;
  /** Their height never changes, so the board never moves. */
  controls: ComponentChildren;
  rules: ComponentChildren;
  /** The game's own tab. */
  tab?: Tab | false;
  /** Above the story. */
  summary?: ComponentChildren;
  /** What is seldom needed, such as resigning. */
  more?: ComponentChildren;
  /** What a newcomer should do next. Null once they have seen the whole game. */
  hint?: string | null;
  ownNotes?: OwnNote[];
  /** By kind of note. */
  sounds?: Record<string, Tone>;
  /** The kinds of note that a replay can jump to. */
  chapters?: string[];
  /** The step at which a replay begins. */
  replayFrom?: number;
  /** The kinds of note that the board shows by itself, and that need no telling while it is in view. */
  shownOnTheBoard?: string[];
  /** What lies over the board and the controls, such as a round's result. */
  cover?: ComponentChildren;
  /** The player is taken to the board when the game ends. */
  isOver?: boolean;
  /** Who is offered for private messages. */
  people: Address[];
  /** The board. */
  children: ComponentChildren;
}

const WIDE = matchMedia("(min-width: 62rem)");

export function Frame(props: Props) {
  const { room, clock, controls, rules, tab, summary, more, hint, ownNotes = [], people, children } = props;
  const [talk, setTalk] = useState<typeof import("../talk/Talk")>();
  useEffect(() => void import("../talk/Talk").then(setTalk), []);
  useNewsOfTheRoom(room, props.sounds);
  const { title = "", creator } = room.present.value?.view ?? {};
  useEffect(() => {
    roomTitle.value = title;
    return () => {
      roomTitle.value = "";
    };
  }, [title]);
  useLayoutEffect(() => {
    isARoomShowing.value = true;
    return () => {
      isARoomShowing.value = false;
    };
  }, []);
  const isWide = useIsWide();
  const chosen = room.tab.value;
  const choose = (name: string) => {
    room.tab.value = name;
  };
  const marks = useReadMarks(room.topic);
  const { shownOnTheBoard = [], replayFrom = 0, cover } = props;
  const unseenOnTheBoard = useNewsOfTheBoard(room, isWide || chosen === BOARD, shownOnTheBoard);
  const [unread, setUnread] = useState(0);
  const step = room.step.value;
  useEffect(() => choose(BOARD), [step === null, props.isOver]);
  const open = chosen === BOARD && isWide ? "Story" : chosen;
  const allTabs: Tab[] = [
    ...(tab ? [tab] : []),
    {
      name: "Talk",
      marks: unread,
      content: talk && (
        <talk.Talk
          key={me.value?.address}
          room={room}
          people={people}
          marks={marks}
          isOpen={open === "Talk"}
          onUnread={setUnread}
        />
      ),
    },
    {
      name: "Story",
      content: (
        <Story room={room} ownNotes={ownNotes} replayFrom={replayFrom}>
          <LentSeats room={room} />
          {summary}
        </Story>
      ),
    },
    { name: "Rules", content: rules },
    {
      name: "More",
      content: (
        <>
          {step === null && more}
          {step === null && <Lending room={room} people={people} />}
          {me.value?.address === creator && (
            <OneField
              id="title"
              label="Its title"
              button="Save"
              initial={title}
              maxLength={60}
              mayBeEmpty
              submit={(text) => publish(requirePlayer(), room.topic, "title", text.trim())}
            />
          )}
          <h2>Invite players and spectators</h2>
          {open === "More" && <Share link={linkTo(`/${room.topic}`)} label="The link to this game" />}
        </>
      ),
    },
  ];
  const tabs = allTabs.filter(({ name }) => !isARecording() || !["Talk", "More"].includes(name));
  const shown = tabs.some(({ name }) => name === open) ? open : BOARD;
  return (
    <div class="room" data-game={room.game} data-tab={shown}>
      <div class="clock">{clock}</div>
      <div class="stage" inert={Boolean(cover)}>
        {children}
      </div>
      <div class="dock" inert={Boolean(cover) && step === null && !isWide}>
        {step === null && me.value && hint !== undefined && <Hint game={room.game} text={hint} />}
        <section class="controls" aria-label="Controls" data-nameless={isNameless()}>
          {step === null ? controls : <Scrubber room={room} step={step} chapters={props.chapters ?? []} />}
        </section>
        {step === null && isNameless() && <Welcome />}
        {step === null && <Owed room={room} />}
      </div>
      {cover}
      {step === null && (
        <WhileAway
          key={me.value?.address}
          room={room}
          marks={marks}
          ownNotes={ownNotes}
          shown={shownOnTheBoard}
        />
      )}
      <div class="alerts">
        <Trouble ofTheRoom={room.view.value?.diverged} />
        {openDialogs.value === 0 && <Toasts />}
      </div>
      <nav class="tabs" aria-label="Parts of the room">
        {[...(isWide ? [] : [{ name: BOARD, marks: unseenOnTheBoard }]), ...tabs].map(
          ({ name, marks: waiting }) => (
            <button key={name} type="button" aria-pressed={name === shown} onClick={() => choose(name)}>
              {name}
              {waiting ? (
                <b class="mark" role="img" aria-label={`${waiting} new`}>
                  {waiting}
                </b>
              ) : null}
            </button>
          ),
        )}
      </nav>
      {tabs.map(({ name, content }) => (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section key={name} class="sheet" aria-label={name} tabIndex={0} hidden={name !== shown}>
          <IsShowing value={name === shown}>{content}</IsShowing>
        </section>
      ))}
    </div>
  );
}

const isNameless = () => !me.value && arcade.policy.sign_in === "name";

/** Tells the page's news what is on the screen, and counts what has happened to the player while the board was not. */
function useNewsOfTheBoard(room: Room, isInView: boolean, shownOnTheBoard: string[]) {
  const notes = room.present.value?.notes ?? [];
  const seen = useRef(0);
  if (isInView) seen.current = notes.at(-1)?.number ?? 0;
  useEffect(() => {
    Object.assign(onScreen, {
      topic: room.topic,
      shows: isInView && !room.isPast.value ? shownOnTheBoard : [],
    });
    return () => {
      onScreen.topic = "";
    };
  }, [isInView, room.isPast.value]);
  return notes.filter((note) => note.number > seen.current && isNews(note)).length;
}

function useIsWide() {
  const [isWide, setWide] = useState(WIDE.matches);
  useEffect(() => {
    const follow = () => setWide(WIDE.matches);
    WIDE.addEventListener("change", follow);
    return () => WIDE.removeEventListener("change", follow);
  }, []);
  return isWide;
}

/** Plays each new note's sound, and notifies a player who is not looking of what was done to them. */
function useNewsOfTheRoom(room: Room, sounds: Props["sounds"] = {}) {
  const fresh = useFreshNotes(room);
  const heard = useRef(new WeakSet()).current;
  useEffect(() => {
    for (const note of fresh.filter((each) => !heard.has(each))) {
      heard.add(note);
      if (Object.hasOwn(sounds, note.kind)) play(sounds[note.kind]);
      if (!room.isPast.value && me.value && note.data?.target === me.value.address)
        notify(withNames(note.text));
    }
  }, [fresh]);
}

/** Stands in for a room whose state has not come. */
export function Waiting({ room }: { room: Room }) {
  if (!room.missing.value)
    return (
      <p class="notice">
        {isLive.value
          ? chainTrouble.value || "Loading…"
          : "The arcade is not answering. This page will keep trying."}
      </p>
    );
  return (
    <p class="notice">
      There is no {arcade.catalogue[room.game].noun} {room.id}. <a href="/">Go to the lobby</a>
    </p>
  );
}
