import { useEffect, useState } from "preact/hooks";
import type { Member, Overview } from "../generated";
import { complain } from "../toasts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { OneField } from "../ui/OneField";
import { ago } from "../words";
import { askTheDesk } from "./client";

export type Act = (act: string, subject?: string, detail?: string) => Promise<void>;

export function since(time: number | null) {
  if (time === null) return "not seen";
  const age = ago(Date.now() / 1000 - time);
  return age === "now" ? age : `${age} ago`;
}

interface Props {
  members: Member[];
  like: string;
  onSearch: (like: string) => void;
  act: Act;
}

export function Members({ members, like, onSearch, act }: Props) {
  const [opened, setOpened] = useState<string>();
  const member = members.find(({ player }) => player === opened);
  return (
    <section class="panel" aria-label="Members">
      <h2>Members</h2>
      <input
        type="search"
        aria-label="Find a member"
        placeholder="Find a member"
        maxLength={64}
        value={like}
        onInput={(event) => onSearch(event.currentTarget.value)}
      />
      <ul class="plain">
        {members.map(({ player, name, last_seen, muted, banned }) => (
          <li key={player}>
            <span>
              <bdi>{name}</bdi> {banned && <b class="warning">banned</b>}{" "}
              {muted && <b class="warning">muted</b>}
              <small>{since(last_seen)}</small>
            </span>
            <button type="button" aria-label={`Manage ${name}`} onClick={() => setOpened(player)}>
              Manage
            </button>
          </li>
        ))}
      </ul>
      {member && (
        <Dialog title={member.name} onClose={() => setOpened(undefined)}>
          <OneMember member={member} act={act} />
        </Dialog>
      )}
    </section>
  );
}

function OneMember({ member, act }: { member: Member; act: Act }) {
  const { player, muted, banned, messages_hidden, renamed } = member;
  const [said, setSaid] = useState<Overview["messages"]>([]);
  useEffect(
    () => void askTheDesk<Overview>(`?writer=${player}`).then(({ messages }) => setSaid(messages), complain),
    [],
  );
  const button = (label: string, name: string) => <Button label={label} run={() => act(name, player)} />;
  return (
    <>
      <div class="buttons">
        {messages_hidden
          ? button("Show their messages", "show-messages")
          : button("Hide their messages", "hide-messages")}
        {muted ? button("Unmute", "unmute") : button("Mute", "mute")}
        {banned ? button("Unban", "unban") : button("Ban", "ban")}
        {renamed ? button("Restore their name", "restore-name") : button("Free their name", "free")}
      </div>
      <p class="muted">
        A mute ends their talk. A ban also keeps them out of new rooms. Neither touches a chip.
      </p>
      <OneField
        id="their-name"
        label="Another name"
        button="Rename"
        maxLength={32}
        submit={(name) => act("rename", player, name)}
      />
      <ul class="plain">
        {said.slice(0, 20).map(({ number, text }) => (
          <li key={number}>
            <bdi>{text}</bdi>
          </li>
        ))}
      </ul>
    </>
  );
}
