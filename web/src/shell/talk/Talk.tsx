import { useEffect, useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { notify } from "../notifications";
import { me, requirePlayer } from "../player";
import type { Room } from "../room";
import { recall, remember } from "../storage";
import { isBot, Name, nameOf } from "../ui/Name";
import { complain } from "../ui/Toasts";
import { LONGEST, type Message, publishKeys, readAfter, write } from "./messages";

const EVERYONE = "everyone";

function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => recall(name, initial));
  return [
    value,
    (next) => {
      remember(name, next);
      setValue(next);
    },
  ];
}

function useMessages(room: Room, muted: Address[]) {
  const [messages, setMessages] = useState<Message[] | null>(null);
  const player = me.value;
  useEffect(() => {
    let wanted = true;
    readAfter(player, room.topic, messages?.at(-1)?.number ?? 0).then(
      (later) => {
        if (!wanted) return;
        const whisper = later.findLast(({ to, from }) => to === player?.address && !muted.includes(from));
        if (messages && whisper) notify(`${nameOf(whisper.from)} wrote to you`);
        setMessages([...(messages ?? []), ...later]);
      },
      () => {}, // It is asked again when the stream comes back.
    );
    return () => {
      wanted = false;
    };
  }, [room.view.value?.talk, room.live.value]);
  return (messages ?? []).filter(({ from }) => !muted.includes(from));
}

export function Talk({ room, people }: { room: Room; people: Address[] }) {
  const player = me.value?.address;
  const [muted, setMuted] = useKept<Address[]>("muted", []);
  const [read, setRead] = useKept<Record<string, number>>(`read/${room.topic}/${player}`, {});
  const [channel, setChannel] = useState<string>(EVERYONE);
  const [text, setText] = useState("");
  const list = useRef<HTMLOListElement>(null);
  const messages = useMessages(room, muted);
  const channelOf = ({ from, to }: Message) => (!to ? EVERYONE : to === player ? from : to);
  const unread = (name: string) =>
    messages.filter(
      (each) => channelOf(each) === name && each.from !== player && each.number > (read[name] ?? 0),
    ).length;
  const shown = messages.filter((each) => channelOf(each) === channel);
  const latest = shown.at(-1)?.number ?? 0;

  useEffect(() => {
    if (me.value) publishKeys(me.value).catch(() => {});
  }, []);
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
    if (latest > (read[channel] ?? 0)) setRead({ ...read, [channel]: latest });
  }, [latest, channel]);

  const send = async (event: Event) => {
    event.preventDefault();
    try {
      await write(
        requirePlayer(),
        room.topic,
        channel === EVERYONE ? null : (channel as Address),
        text.trim(),
      );
      setText((current) => (current === text ? "" : current));
    } catch (error) {
      complain(error);
    }
  };
  const others = [
    ...new Set([...people, ...messages.map(({ from }) => from), ...messages.flatMap(({ to }) => to ?? [])]),
  ];
  const channels = [EVERYONE, ...others.filter((other) => player && other !== player && !isBot(other))];
  const title = (name: string) => (name === EVERYONE ? "Everyone" : nameOf(name));
  const isMuted = muted.includes(channel as Address);
  return (
    <section class="panel talk">
      <header>
        <h2>Talk</h2>
        <select
          aria-label="With whom"
          value={channel}
          onChange={(event) => setChannel(event.currentTarget.value)}
        >
          {channels.map((name) => (
            <option key={name} value={name}>
              {title(name)}
            </option>
          ))}
        </select>
      </header>
      {channels
        .filter((name) => name !== channel && unread(name))
        .map((name) => (
          <button key={name} type="button" class="tag go" onClick={() => setChannel(name)}>
            {unread(name)} unread: {title(name)}
          </button>
        ))}
      {channel !== EVERYONE && (
        <p class="row muted">
          <span class="grow">Only you two can read this.</span>
          <button
            type="button"
            class="link"
            onClick={() =>
              setMuted(isMuted ? muted.filter((each) => each !== channel) : [...muted, channel as Address])
            }
          >
            {isMuted ? "Unmute" : "Mute"}
          </button>
        </p>
      )}
      <ol class="messages" ref={list} aria-live="polite">
        {shown.map(({ number, from, text: said }) => (
          <li key={number}>
            <Name of={from} /> <bdi>{said}</bdi>
          </li>
        ))}
      </ol>
      <form class="row" onSubmit={send}>
        <input
          aria-label="Your message"
          placeholder={`To ${title(channel)}`}
          required
          maxLength={LONGEST}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit">Send</button>
      </form>
    </section>
  );
}
