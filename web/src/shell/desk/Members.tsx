import { useEffect, useState } from "preact/hooks";
import type { Member, Overview } from "../generated";
import { complain } from "../toasts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { OneField } from "../ui/OneField";
import { ago } from "../words";
import { askTheDesk } from "./client";

export type Act = (act: string, subject?: string, detail?: string) => Promise<void>;

const WHAT_A_BAN_DOES = "They can then only finish their games and claim.";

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
      {opened && <OneMember player={opened} act={act} onClose={() => setOpened(undefined)} />}
    </section>
  );
}

/** It asks for its member itself, since a new name may no longer match the search. */
function OneMember({ player, act, onClose }: { player: string; act: Act; onClose: () => void }) {
  const [found, setFound] = useState<Overview>();
  const load = () => askTheDesk<Overview>(`?like=${player}&writer=${player}`).then(setFound, complain);
  useEffect(() => void load(), []);
  const member = found?.members[0];
  if (!member) return null;
  return (
    <Dialog title={member.name} onClose={onClose}>
      <Acts member={member} said={found.messages} act={(...asked) => act(...asked).then(load)} />
    </Dialog>
  );
}

function Acts({ member, said, act }: { member: Member; said: Overview["messages"]; act: Act }) {
  const { player, muted, banned, messages_hidden, renamed } = member;
  const button = (label: string, name: string, warning?: string) => (
    <Button
      label={label}
      confirm={warning ? { title: `${label}: ${member.name}?`, body: warning, yes: "Yes, do it" } : undefined}
      run={() => act(name, player)}
    />
  );
  return (
    <>
      <div class="buttons">
        {messages_hidden
          ? button("Show their messages", "show-messages")
          : button("Hide their messages", "hide-messages")}
        {muted ? button("Unmute", "unmute") : button("Mute", "mute")}
        {banned ? button("Unban", "unban") : button("Ban", "ban", WHAT_A_BAN_DOES)}
        {renamed
          ? button("Restore their name", "restore-name")
          : button("Free their name", "free", "Anyone can then take it. This is for a key that is lost.")}
        {button("Expel", "expel", `${WHAT_A_BAN_DOES} Their messages, titles and name go too.`)}
      </div>
      <p class="muted">
        A mute ends their talk. A ban also stops new rooms, stakes and pauses. To expel is to ban, and to take
        their messages, titles and name too. None touches a chip, and the log can undo each.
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
