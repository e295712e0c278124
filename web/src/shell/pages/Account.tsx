import { chips } from "../chips";
import { become, keptPlayers, me, type Player, rejoinLink, rename } from "../player";
import { DialogButton } from "../ui/Dialog";
import { OneField } from "../ui/OneField";
import { Share } from "../ui/Share";
import { count } from "../words";

export function RejoinLink({ player }: { player: Player }) {
  return (
    <>
      <p>Open this link on any device to play as you. Keep it to yourself: whoever has it has your chips.</p>
      <Share link={rejoinLink(player)} label="Your rejoin link" />
    </>
  );
}

export function Account() {
  const player = me.value;
  if (!player) return null;
  const others = keptPlayers().filter((kept) => kept.secret !== player.secret);
  const label = (
    <>
      <bdi>{player.name}</bdi> <b class="purse">{chips.value === null ? "…" : count(chips.value, "chip")}</b>
    </>
  );
  return (
    <DialogButton label={label} title="You">
      {!player.owner && <RejoinLink player={player} />}
      <OneField
        key={player.address}
        id="rename"
        label="Your name"
        button="Rename"
        initial={player.name}
        maxLength={32}
        submit={(name) => rename(player, name)}
      />
      <p class="muted">
        Your address, for guest lists: <code>{player.address}</code>
      </p>
      {others.map((kept) => (
        <button key={kept.secret} type="button" onClick={() => become(kept)}>
          Switch to {kept.name}
        </button>
      ))}
    </DialogButton>
  );
}
