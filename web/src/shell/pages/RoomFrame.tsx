/** What surrounds every board: the title, the rules, the link, winnings and the feed. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { arcade, linkTo } from "../arcade";
import { askToNotify, permission } from "../notifications";
import { me } from "../player";
import type { Room } from "../room";
import { DialogButton } from "../ui/Dialog";
import { Feed, WhileAway } from "../ui/Feed";
import { Scrubber } from "../ui/Scrubber";
import { Share } from "../ui/Share";
import { count } from "../words";

interface Props {
  room: Room;
  rules: ComponentChildren;
  side?: ComponentChildren;
  /** Who can be written to in private. */
  people: Address[];
  children: ComponentChildren;
}

export function RoomFrame({ room, rules, side, people, children }: Props) {
  const { title, noun, actions } = arcade.catalogue[room.game];
  const [talk, setTalk] = useState<typeof import("../talk/Talk")>();
  useEffect(() => void import("../talk/Talk").then(setTalk), []);
  const step = room.step.value;
  const claim = actions.find(({ traits }) => traits.includes("claims"));
  const diverged = room.view.value?.diverged;
  const owed = (step === null && room.view.value?.owed[me.value?.address as Address]) || 0;
  return (
    <div class="room">
      <header>
        <h1>
          {title}{" "}
          <small>
            {noun} {room.id}
          </small>
        </h1>
        <DialogButton label="Rules" title={`How to play ${title}`}>
          {rules}
        </DialogButton>
        <DialogButton label="Invite" title="Invite players and spectators">
          <Share link={linkTo(`/${room.topic}`)} label="The link to this game" />
        </DialogButton>
      </header>
      <div class="stage">
        {!room.live.value && (
          <p class="problem" role="status">
            Connection lost. Reconnecting…
          </p>
        )}
        {diverged && (
          <p class="problem" role="alert">
            {diverged}
          </p>
        )}
        {step === null ? <WhileAway room={room} /> : <Scrubber room={room} step={step} />}
        {children}
      </div>
      <aside>
        {owed > 0 && claim && (
          <section class="panel winnings">
            <b>You are owed {count(owed, "chip")}</b>
            <button
              type="button"
              class="primary"
              disabled={room.pending.value !== null}
              onClick={() => room.act({ do: claim.verb })}
            >
              {room.pending.value?.do === claim.verb ? "Claiming…" : "Claim"}
            </button>
          </section>
        )}
        {side}
        {talk && <talk.Talk key={me.value?.address} room={room} people={people} />}
        <section class="panel">
          <header>
            <h2>What happened</h2>
            {permission.value === "default" && (
              <button type="button" onClick={askToNotify}>
                Notify me
              </button>
            )}
          </header>
          <Feed room={room} />
          {step === null && room.steps.value > 0 && (
            <button
              type="button"
              onClick={() => {
                room.goTo(0);
                scrollTo(0, 0);
              }}
            >
              Watch the replay
            </button>
          )}
        </section>
      </aside>
    </div>
  );
}

/** Stands in for a room whose state has not come. */
export function Waiting({ room }: { room: Room }) {
  if (!room.missing.value) return <p class="notice">Loading…</p>;
  return (
    <p class="notice">
      There is no {arcade.catalogue[room.game].noun} {room.id}. <a href="/">Go to the lobby</a>
    </p>
  );
}
