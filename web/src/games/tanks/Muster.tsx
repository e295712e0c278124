/** The lobby of one game. */
import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { shortOf } from "../../shell/chips";
import { nameOf } from "../../shell/names";
import { findRecords, me, requirePlayer } from "../../shell/player";
import { Act } from "../../shell/room/Act";
import { BotsButton, wordOfTheBots } from "../../shell/room/BotsButton";
import { useRefusal } from "../../shell/room/hooks";
import { Invite } from "../../shell/room/Invite";
import { Message } from "../../shell/room/Message";
import { isLive } from "../../shell/stream/tab";
import { Name } from "../../shell/ui/Name";
import { count } from "../../shell/words";
import { afterOpening, secretsToJoin } from "./extras";
import { Guests } from "./Guests";
import { Badge } from "./Panels";
import { type BattleRoom, type BattleView, colourOf, NO_COLOUR } from "./state";

interface Props {
  room: BattleRoom;
  view: BattleView;
}

/** Files the guest list, if the creator's page was cut off before it could. */
export function useGuestList(room: BattleRoom, view: BattleView) {
  useEffect(() => {
    if (me.value) afterOpening(room, me.value, { ...view.settings }).catch(() => {});
  }, [isLive.value]);
}

function useFiledGuests(room: BattleRoom, root: string | null) {
  const [guests, setGuests] = useState<string[]>([]);
  useEffect(() => {
    if (!root || guests.length > 0) return;
    findRecords(room.topic, "guests").then(
      ([list]) => list && setGuests(list.body.split(/\s+/)),
      () => {},
    );
  }, [room.present.value]);
  return guests;
}

export function Muster({ room, view }: Props) {
  const { settings, seats } = view;
  const open = view.phase === "lobby";
  const filed = useFiledGuests(room, settings.guest_root);
  const mayRemove = open && me.value?.address === view.creator && !room.isPast.value;
  const back = settings.fair_play
    ? "They get their fee back, and cannot sit down again."
    : "They get their fee back.";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="felt muster" aria-label="The seats" tabIndex={0}>
      <ul>
        {seats.map((seated, seat) => (
          <li key={seated}>
            <Badge colour={colourOf(seat)} />
            <Name of={seated} />
            {mayRemove && seated !== view.creator && (
              <Act
                room={room}
                class="link"
                label="Remove…"
                action={{ do: "remove", target: seated }}
                confirm={{ title: `Remove ${nameOf(seated)}?`, body: back, yes: "Yes, remove" }}
              />
            )}
          </li>
        ))}
        {Array.from({ length: open ? Math.min(12, settings.seats - seats.length) : 0 }, (_, n) => (
          <li key={n} class="free">
            <Badge colour={NO_COLOUR} /> Free
          </li>
        ))}
      </ul>
      <p>
        {view.about} {settings.guest_root && "It is for invited guests."}{" "}
        {view.prize > 0 && `The prize is ${count(view.prize, "chip")} so far.`}
      </p>
      <Guests guests={filed.length ? filed : null} />
    </section>
  );
}

export function MusterControls({ room, view }: Props) {
  const { settings, seats } = view;
  const player = me.value?.address as Address;
  const [isSeated, isCreator] = [seats.includes(player), player === view.creator];
  const refusal = useRefusal(room, view.phase === "lobby" && !isSeated ? { do: "join" } : null);
  if (view.phase !== "lobby")
    return <Message>The lobby is closed. The tanks are being placed at random.</Message>;
  const obstacle = isSeated ? null : (refusal ?? shortOf(settings.entry_fee));
  const problem = obstacle ?? view.bots?.excuse;
  // Whoever chooses the vault's key can read the gifts, so a session key cannot join a secret game.
  const terms = {
    byOwner: settings.secret,
    secrets: () => secretsToJoin(room, requirePlayer(), { ...settings }),
  };
  const usual = isSeated
    ? "You have a seat. The game starts when the seats are full."
    : "Take a seat to play.";
  const begin = {
    title: `Begin with ${seats.length} tanks?`,
    body: "Nobody else can join afterwards.",
    yes: "Yes, begin",
  };
  return (
    <>
      <Message isProblem={Boolean(problem)}>{problem ?? wordOfTheBots(view) ?? usual}</Message>
      <div class="buttons orders">
        {isSeated ? (
          <Act room={room} action={{ do: "leave" }} label="Leave" />
        ) : (
          <Act
            room={room}
            class="primary"
            action={{ do: "join" }}
            terms={terms}
            label="Take a seat"
            cost={settings.entry_fee}
            why={obstacle}
          />
        )}
        {isCreator && !settings.guest_root && <BotsButton room={room} view={view} />}
        {isCreator && (
          <Act
            room={room}
            action={{ do: "begin" }}
            label="Begin now…"
            confirm={begin}
            why={seats.length < 2 && "A game needs two tanks."}
          />
        )}
        <Invite room={room} />
      </div>
    </>
  );
}
