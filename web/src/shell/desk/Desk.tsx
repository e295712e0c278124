/** The host's desk. */

import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../arcade";
import { ClassList } from "../classes/ClassList";
import type { Overview } from "../generated";
import { tell } from "../toasts";
import { Button } from "../ui/Button";
import { Name } from "../ui/Name";
import { OneField } from "../ui/OneField";
import { askTheDesk, deskLink, takeTheSecret } from "./client";
import { type Act, Members, since } from "./Members";
import "./desk.css";

const REFRESH_MS = 5000;

export function Desk() {
  const [overview, setOverview] = useState<Overview>();
  const [problem, setProblem] = useState("");
  const [like, setLike] = useState("");
  const [acts, setActs] = useState(0);
  const reload = () => setActs((count) => count + 1);
  useEffect(() => {
    addEventListener("hashchange", reload); // The secret link was pasted into this tab.
    return () => removeEventListener("hashchange", reload);
  }, []);
  useEffect(() => {
    takeTheSecret();
    let isWanted = true;
    const load = () =>
      askTheDesk<Overview>(`?${new URLSearchParams({ like })}`).then(
        (found) => {
          if (isWanted) setOverview(found);
          setProblem("");
        },
        (error) => setProblem(error.message),
      );
    load();
    const timer = setInterval(load, REFRESH_MS);
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [like, acts]);
  const act: Act = async (name, subject = "", detail = "") => {
    tell((await askTheDesk<{ done: string }>("/acts", { act: name, subject, detail })).done);
    reload();
  };
  return (
    <>
      <h1>The host's desk</h1>
      {problem && <p class="problem">{problem}</p>}
      {overview && (
        <div class="desk">
          <ClassList />
          <Members members={overview.members} like={like} onSearch={setLike} act={act} />
          <Messages overview={overview} act={act} />
          <Rooms overview={overview} act={act} />
          <Door overview={overview} act={act} />
          <Arcade overview={overview} act={act} />
          <Log overview={overview} act={act} />
        </div>
      )}
    </>
  );
}

interface Props {
  overview: Overview;
  act: Act;
}

function Messages({ overview, act }: Props) {
  return (
    <section class="panel" aria-label="Public messages">
      <h2>Public messages</h2>
      {overview.messages.length === 0 && <p class="muted">None yet.</p>}
      <ul class="plain">
        {overview.messages.map(({ number, room, player, text, hidden }) => (
          <li key={number}>
            <span>
              <Name of={player} /> <bdi>{text}</bdi> <small>{room}</small>
            </span>
            <Button
              label={hidden ? "Show" : "Hide"}
              meaning={number}
              run={() => act(hidden ? "show-message" : "hide-message", String(number))}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Rooms({ overview, act }: Props) {
  return (
    <section class="panel" aria-label="Rooms">
      <h2>Rooms</h2>
      <ul class="plain">
        {overview.rooms.map(({ room, title, status, creator, hidden }) => (
          <li key={room}>
            <span>
              <a href={`/${room}`}>{room}</a> <bdi>{title}</bdi>
              <small>
                {status}, by <Name of={creator} />
              </small>
            </span>
            <Button
              label={hidden ? "Show" : "Hide"}
              run={() => act(hidden ? "show-room" : "hide-room", room)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Door({ overview: { invite }, act }: Props) {
  const [hasANewSecret, setNewSecret] = useState(false);
  const link = new URL(linkTo("/"));
  link.search = invite && `?invite=${invite}`;
  return (
    <section class="panel" aria-label="Who is let in">
      <h2>Who is let in</h2>
      <p>
        {invite ? "Members, and newcomers who have this link: " : "Anyone who can reach the arcade: "}
        <code>{link.href}</code>
      </p>
      <OneField
        key={invite}
        id="invite"
        label="The invite code"
        button="Change"
        initial={invite}
        maxLength={64}
        submit={(code) => act("invite", "", code.trim())}
      />
      <div class="row wrap">
        <Button label={invite ? "Make a new code" : "Make it by invitation"} run={() => act("invite")} />
        {invite && (
          <Button
            label="Open it to all"
            confirm={{
              title: "Open the arcade to all?",
              body: "Anyone who can reach it can then play, and read its names and public talk.",
              yes: "Yes, open it",
            }}
            run={() => act("open")}
          />
        )}
        <Button
          label="Change the desk's secret"
          confirm={{
            title: "Change the desk's secret?",
            body: "The desk's old link stops working, on every device.",
            yes: "Yes, change it",
          }}
          run={() => act("desk-secret").then(() => setNewSecret(true))}
        />
      </div>
      {hasANewSecret && (
        <p>
          Keep the desk's new link to yourself: <code>{deskLink()}</code>
        </p>
      )}
    </section>
  );
}

function Arcade({ overview, act }: Props) {
  return (
    <section class="panel" aria-label="The arcade">
      <h2>The arcade</h2>
      <ul class="health">
        {overview.health.map(({ part, is_well, text }) => (
          <li key={part} class={is_well ? "" : "warning"}>
            <b>
              {is_well ? "✓" : "✗"} {part}:
            </b>{" "}
            {text}
          </li>
        ))}
      </ul>
      <OneField
        id="notice"
        label="A notice for every page"
        button="Post"
        initial={overview.notice}
        maxLength={300}
        mayBeEmpty
        submit={(text) => act("notice", "", text)}
      />
      <OneField
        id="backups"
        label="Daily backups to keep"
        button="Set"
        initial={String(overview.backups)}
        submit={(count) => act("backups", count.trim())}
      />
    </section>
  );
}

function Log({ overview, act }: Props) {
  return (
    <section class="panel" aria-label="The log">
      <h2>What you have done</h2>
      {overview.log.length === 0 && <p class="muted">Nothing yet.</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <ul class="plain" tabIndex={0}>
        {overview.log.map(({ number, time, text, undone, can_undo }) => (
          <li key={number}>
            <span>
              <bdi>{undone ? <s>{text}</s> : text}</bdi>
              <small>
                Act {number}, {since(time)}
                {undone && ", undone"}
              </small>
            </span>
            {can_undo && (
              <Button
                label="Undo"
                confirm={{ title: `Undo act ${number}?`, body: <bdi>{text}.</bdi>, yes: "Yes, undo it" }}
                run={() => act("undo", String(number))}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
