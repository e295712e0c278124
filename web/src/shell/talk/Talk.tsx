import { useEffect, useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { renewIfSubscribed } from "../account/push";
import { TrustLine } from "../league/Trust";
import { isBot, nameOf } from "../names";
import { notify } from "../notifications";
import { exchangeNow, keepOwn, mutedPlayers, own } from "../own/own";
import { me, requirePlayer } from "../player";
import type { ReadMarks } from "../room/marks";
import type { Room } from "../room/room";
import { hostsActs, isLive } from "../stream/tab";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Name } from "../ui/Name";
import { PlayerPicker } from "../ui/PlayerPicker";
import { isVisible } from "../visible";
import { timeOfDay } from "../words";
import { LONGEST, type Message, publishKeys, readAfter, write } from "./messages";

const EVERYONE = "everyone";
const SOMEBODY_ELSE = "somebody else";
const NEAR_THE_END = 24;

function useMessages(room: Room, muted: string[]) {
  const [messages, setMessages] = useState<Message[] | null>(null);
  const readUnder = useRef(hostsActs.value);
  const player = me.value;
  useEffect(() => {
    let isWanted = true;
    // The host may have hidden some, or shown them again.
    const kept = readUnder.current === hostsActs.value ? (messages ?? []) : [];
    readAfter(player, room.topic, kept.at(-1)?.number ?? 0).then(
      (later) => {
        if (!isWanted) return;
        const whisper = later.findLast(({ to, from }) => to === player?.address && !muted.includes(from));
        if (messages === kept && whisper) notify(`${nameOf(whisper.from)} wrote to you`);
        readUnder.current = hostsActs.value;
        setMessages([...kept, ...later]);
      },
      () => {}, // It is asked again when the stream comes back.
    );
    return () => {
      isWanted = false;
    };
  }, [room.present.value?.view.talk, isLive.value, hostsActs.value]);
  return messages ?? [];
}

interface Props {
  room: Room;
  people: Address[];
  marks: ReadMarks;
  isOpen: boolean;
  onUnread: (count: number) => void;
}

export function Talk({ room, people, marks, isOpen, onUnread }: Props) {
  const player = me.value?.address;
  const [muted, read] = [mutedPlayers(), marks.marks.value];
  /** The writer whose name has been tapped. */
  const [tapped, setTapped] = useState<Address | null>(null);
  /** A reader who has scrolled up is left where they are. */
  const isAtTheEnd = useRef(true);
  const [channel, setChannel] = useState<string>(EVERYONE);
  const [isPicking, setPicking] = useState(false);
  const list = useRef<HTMLOListElement>(null);
  const all = useMessages(room, muted);
  const messages = all.filter(({ from }) => !muted.includes(from));
  const channelOf = ({ from, to }: Message) => {
    if (!to) return EVERYONE;
    return to === player ? from : to;
  };
  const unread = messages.filter(
    (each) => each.from !== player && each.number > (read[channelOf(each)] ?? 0),
  );
  const unreadIn = (name: string) => unread.filter((each) => channelOf(each) === name).length;
  const shown = messages.filter((each) => channelOf(each) === channel);
  const latest = shown.at(-1)?.number ?? 0;

  useEffect(() => {
    if (me.value) publishKeys(me.value).catch(() => {});
  }, [isLive.value]);
  useEffect(() => onUnread(unread.length), [unread.length]);
  useEffect(() => {
    isAtTheEnd.current = true;
  }, [channel]);
  const readToTheEnd = () => {
    if (latest > (read[channel] ?? 0)) marks.raise({ [channel]: latest });
  };
  useEffect(() => {
    if (!isOpen || !isVisible.value || !(isAtTheEnd.current || shown.at(-1)?.from === player)) return;
    list.current?.scrollTo(0, list.current.scrollHeight);
    readToTheEnd();
  }, [latest, channel, isOpen, isVisible.value]);
  const followTheScroll = ({ scrollTop, scrollHeight, clientHeight }: Element) => {
    isAtTheEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    if (isAtTheEnd.current && isOpen) readToTheEnd();
  };

  const met = all.flatMap(({ from, to }) => (to ? [from, to] : [from]));
  const others = [...new Set([...people, ...met, ...muted, channel])].filter(
    (other) => player && other !== player && other !== EVERYONE && (!isBot(other) || muted.includes(other)),
  );
  const choose = (name: string) => (name === SOMEBODY_ELSE ? setPicking(true) : setChannel(name));
  return (
    <div class="talk">
      <div class="row">
        <select
          class="grow"
          aria-label="With whom"
          value={channel}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {[EVERYONE, ...others].map((name) => (
            <option key={name} value={name}>
              {titleOf(name) + (muted.includes(name) ? " (muted)" : "")}
            </option>
          ))}
          {player && <option value={SOMEBODY_ELSE}>Somebody else…</option>}
        </select>
        {channel !== EVERYONE && <Mute other={channel} />}
      </div>
      <div class="row wrap">
        {[EVERYONE, ...others]
          .filter((name) => name !== channel && unreadIn(name))
          .map((name) => (
            <button key={name} type="button" class="tag go" onClick={() => setChannel(name)}>
              {unreadIn(name)} unread: {titleOf(name)}
            </button>
          ))}
        {channel !== EVERYONE && <span class="muted">Only you two can read this.</span>}
      </div>
      <ol
        class="messages"
        ref={list}
        aria-live="polite"
        onScroll={(event) => followTheScroll(event.currentTarget)}
      >
        {shown.map(({ number, from, text, time }) => (
          <li key={number} data-mine={from === player}>
            <button type="button" class="writer" onClick={() => setTapped(from)}>
              <Name of={from} plain />
            </button>{" "}
            <bdi>{text}</bdi> <time>{timeOfDay(time)}</time>
          </li>
        ))}
      </ol>
      {tapped && (
        <Dialog title={nameOf(tapped)} onClose={() => setTapped(null)}>
          <TrustLine player={tapped} />
          <div class="buttons">
            {others.includes(tapped) && (
              <Button
                class="primary"
                label="Write in private"
                run={() => {
                  setChannel(tapped);
                  setTapped(null);
                }}
              />
            )}
            {player && tapped !== player && <Mute other={tapped} />}
          </div>
        </Dialog>
      )}
      <Compose topic={room.topic} channel={channel} />
      {isPicking && (
        <Dialog title="Write in private" onClose={() => setPicking(false)}>
          <PlayerPicker
            label="To whom?"
            leaveOut={player ? [player] : []}
            onPick={(picked) => {
              setChannel(picked);
              setPicking(false);
            }}
          />
        </Dialog>
      )}
    </div>
  );
}

const titleOf = (channel: string) => (channel === EVERYONE ? "Everyone" : nameOf(channel));

function Mute({ other }: { other: string }) {
  const muted = mutedPlayers();
  const isMuted = muted.includes(other);
  const change = async () => {
    keepOwn("muted", isMuted ? muted.filter((each) => each !== other) : [...muted, other]);
    await exchangeNow();
    if (me.value) await renewIfSubscribed(me.value);
  };
  return <Button label={isMuted ? "Unmute" : "Mute"} run={change} />;
}

/** Each channel has a draft of its own, so a private one is never sent to everyone. */
function Compose({ topic, channel }: { topic: string; channel: string }) {
  const draft = `unsent/${topic}/${channel}`;
  const text = own(draft, "");
  const send = async () => {
    await write(requirePlayer(), topic, channel === EVERYONE ? null : (channel as Address), text.trim());
    if (own(draft, "") === text) keepOwn(draft, null);
  };
  return (
    <form class="row">
      <input
        aria-label="Your message"
        placeholder={`To ${titleOf(channel)}`}
        maxLength={LONGEST}
        value={text}
        onInput={(event) => keepOwn(draft, event.currentTarget.value || null)}
      />
      <Button submits label="Send" busyLabel="…" meaning={channel} disabled={text.trim() === ""} run={send} />
    </form>
  );
}
