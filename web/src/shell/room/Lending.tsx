/** Which seats of a room are lent, and lending one's own. */
import { useState } from "preact/hooks";
import type { Address } from "viem";
import { now } from "../arcade";
import { canLimitSessions } from "../contracts";
import { hasSeats } from "../opening";
import { me, type Player } from "../player";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { Name } from "../ui/Name";
import { Share } from "../ui/Share";
import { span } from "../words";
import type { Room } from "./room";

const LENGTHS = [
  { value: "8", label: "8 hours" },
  { value: "24", label: "A day" },
  { value: "72", label: "3 days" },
  { value: "168", label: "A week" },
];

const loansIn = (room: Room) =>
  (room.present.value?.view.loans ?? []).filter(({ until }) => until > now.value);
const timeTo = (until: number) => span(Math.ceil((until - now.value) / 3600) * 3600);

export function LentSeats({ room }: { room: Room }) {
  return (
    <>
      {loansIn(room).map(({ player, until }) => (
        <p key={player} class="outcome">
          A friend plays for <Name of={player} />, for up to {timeTo(until)}.
        </p>
      ))}
    </>
  );
}

export function Lending({ room, people }: { room: Room; people: Address[] }) {
  const player = me.value;
  const movesTakeADeposit = Boolean(room.present.value?.view.sealing?.deposit);
  if (
    !player ||
    player.seat ||
    movesTakeADeposit ||
    !hasSeats(room.game) ||
    !canLimitSessions(room.edition) ||
    !people.includes(player.address)
  )
    return null;
  return <OwnSeat key={player.address} room={room} player={player} />;
}

function OwnSeat({ room, player }: { room: Room; player: Player }) {
  const [hours, setHours] = useState("24");
  const [link, setLink] = useState("");
  const loan = loansIn(room).find((each) => each.player === player.address);
  const lend = async () => setLink(await (await import("./loans")).lend(player, room, Number(hours)));
  const takeBack = async (key: Address) => {
    await (await import("./loans")).takeBack(player, room, key);
    setLink("");
  };
  return (
    <details>
      <summary>{loan ? "Your seat is lent" : "Going away? Lend your seat"}</summary>
      <div class="stack">
        <p class="muted">
          A friend moves and talks for you in this game, and sees your secrets in it. They can lose it for
          you, but cannot spend your chips. The others are told.
        </p>
        {loan && link && <Share link={link} label="The link for your friend" />}
        {loan && <Button label="Take it back" run={() => takeBack(loan.key)} />}
        {!loan && <Choice legend="For how long?" options={LENGTHS} value={hours} onChange={setHours} />}
        {!loan && <Button class="primary" label="Make a link for a friend" run={lend} />}
      </div>
    </details>
  );
}
