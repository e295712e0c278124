/** The lobby of one game. */
import type { Address } from "viem";
import { arcade, linkTo } from "../../shell/arcade";
import { me, type Player } from "../../shell/player";
import { Confirm } from "../../shell/ui/Confirm";
import { Countdown } from "../../shell/ui/Countdown";
import { Name, nameOf } from "../../shell/ui/Name";
import { Share } from "../../shell/ui/Share";
import { count } from "../../shell/words";
import { Donation } from "./Donation";
import { Badge } from "./Panels";
import { openVault } from "./pilot";
import { type BattleRoom, type BattleView, colourOf, NO_COLOUR, type Settings } from "./state";

/** Whoever chooses the vault's key can read the gifts, so a session key cannot join a secret game. */
export function takeSeat(room: BattleRoom, player: Player, settings: Settings, byOwner = settings.secret) {
  const vaultKey = async () => ({ key: await (await openVault(player, room)).key() });
  const secrets = settings.secret ? vaultKey : undefined;
  return room.carryOut(player, { do: "join" }, { price: settings.entry_fee, secrets, byOwner });
}

export function Muster({ room, view }: { room: BattleRoom; view: BattleView }) {
  const { settings, seats } = view;
  const player = me.value?.address as Address;
  const [open, isCreator] = [view.phase === "lobby", player === view.creator];
  const fee = settings.entry_fee ? ` for ${count(settings.entry_fee, "chip")}` : "";
  return (
    <fieldset class="panel" disabled={room.pending.value !== null}>
      <h2>
        {open
          ? `${seats.length} of ${settings.seats} seats are taken`
          : view.phase === "drawing"
            ? "Drawing places…"
            : "This game was cancelled"}
      </h2>
      <p>
        {view.about} The prize is {count(view.prize, "chip")}.
        {settings.guest_root && " It is for invited guests."}
      </p>
      <ul class="felt muster">
        {seats.map((seated, seat) => (
          <li key={seated}>
            <Badge colour={colourOf(seat)} />
            <Name of={seated} />
            {open && isCreator && seated !== player && (
              <button
                type="button"
                class="link"
                aria-label={`Remove ${nameOf(seated)}`}
                onClick={() => room.act({ do: "remove", target: seated })}
              >
                Remove
              </button>
            )}
          </li>
        ))}
        {Array.from({ length: open ? Math.min(12, settings.seats - seats.length) : 0 }, (_, n) => (
          <li key={n} class="free">
            <Badge colour={NO_COLOUR} /> Free
          </li>
        ))}
      </ul>
      {open && (
        <>
          <div class="row wrap">
            {seats.includes(player) ? (
              <button type="button" onClick={() => room.act({ do: "leave" })}>
                Leave
              </button>
            ) : (
              <button
                type="button"
                class="primary"
                onClick={() => room.perform({ do: "join" }, (joiner) => takeSeat(room, joiner, settings))}
              >
                Take a seat{fee}
              </button>
            )}
            {isCreator && seats.length >= 2 && (
              <button type="button" class="primary" onClick={() => room.act({ do: "begin" })}>
                Begin with {seats.length}
              </button>
            )}
            {isCreator && arcade.bots && !settings.guest_root && (
              <button type="button" onClick={() => room.inviteBots("players")}>
                Fill the empty seats with bots
              </button>
            )}
          </div>
          <p class="muted">
            It starts when the seats are full, or in <Countdown to={view.closes} />. Send this link round:
          </p>
          <Share link={linkTo(`/${room.topic}`)} label="The link to this game" />
          {(isCreator || !settings.fair_play) && <Donation room={room} />}
          {isCreator && view.edition > 1 && (
            <Confirm
              label="Cancel the game"
              question="Cancel this game?"
              consequence="It never starts, and everyone can claim back what they paid."
              onConfirm={() => room.act({ do: "cancel" })}
            />
          )}
        </>
      )}
    </fieldset>
  );
}
