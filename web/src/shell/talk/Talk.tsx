import { useEffect, useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { isBot, nameOf } from "../names";
import { notify } from "../notifications";
import { me, requirePlayer } from "../player";
import type { Room } from "../room/room";
import { hostsActs, isLive } from "../stream/tab";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Name } from "../ui/Name";
import { PlayerPicker } from "../ui/PlayerPicker";
import { isVisible } from "../visible";
import { LONGEST, type Message, publishKeys, readAfter, write } from "./messages";
import { useMuted, useReadMarks } from "./preferences";

const EVERYONE = "everyone";
const SOMEBODY_ELSE = "somebody else";

function useMessages(room: Room, muted: Address[]) {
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
  isOpen: boolean;
  onUnread: (count: number) => void;
}

export function Talk({ room, people, isOpen, onUnread }: Props) {
  const player = me.value?.address;
  const [muted, setMuted] = useMuted();
  const [read, markRead] = useReadMarks(room.topic);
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
    if (!isOpen || !isVisible.value) return;
    list.current?.scrollTo(0, list.current.scrollHeight);
    if (latest > (read[channel] ?? 0)) markRead({ [channel]: latest });
  }, [latest, channel, isOpen, isVisible.value]);

  const met = all.flatMap(({ from, to }) => (to ? [from, to] : [from]));
  const others = [...new Set([...people, ...met, ...muted, channel])].filter(
    (other) => player && other !== player && other !== EVERYONE && !isBot(other),
  );
  const isMuted = muted.includes(channel as Address);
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
              {titleOf(name) + (muted.includes(name as Address) ? " (muted)" : "")}
            </option>
          ))}
          {player && <option value={SOMEBODY_ELSE}>Somebody else…</option>}
        </select>
        {channel !== EVERYONE && (
          <Button
            label={isMuted ? "Unmute" : "Mute"}
            run={() =>
              setMuted(isMuted ? muted.filter((each) => each !== channel) : [...muted, channel as Address])
            }
          />
        )}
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
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <ol class="messages" ref={list} aria-live="polite" tabIndex={0}>
        {shown.map(({ number, from, text }) => (
          <li key={number}>
            <Name of={from} /> <bdi>{text}</bdi>
          </li>
        ))}
      </ol>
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

/** Each channel has a draft of its own, so a private one is never sent to everyone. */
function Compose({ topic, channel }: { topic: string; channel: string }) {
  const [drafts, setDrafts] = useState<Record<string, string>>({});
  const text = drafts[channel] ?? "";
  const send = async () => {
    await write(requirePlayer(), topic, channel === EVERYONE ? null : (channel as Address), text.trim());
    setDrafts((latest) => (latest[channel] === text ? { ...latest, [channel]: "" } : latest));
  };
  return (
    <form class="row">
      <input
        aria-label="Your message"
        placeholder={`To ${titleOf(channel)}`}
        maxLength={LONGEST}
        value={text}
        onInput={(event) => setDrafts({ ...drafts, [channel]: event.currentTarget.value })}
      />
      <Button submits label="Send" busyLabel="…" meaning={channel} disabled={text.trim() === ""} run={send} />
    </form>
  );
}
