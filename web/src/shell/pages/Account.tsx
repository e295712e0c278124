import { now } from "../arcade";
import { chips, ration, topUp, whenMoreCome } from "../chips";
import { become, keptPlayers, me, type Player, rejoinLink, rejoinLinkIsUnseen, rename } from "../player";
import { hints, setHints } from "../room/Hint";
import { play, sound } from "../sound";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { OneField } from "../ui/OneField";
import { Share } from "../ui/Share";
import { Switch } from "../ui/Switch";
import { count, number } from "../words";

export function Account() {
  const player = me.value;
  if (!player) return null;
  const others = keptPlayers().filter((kept) => kept.secret !== player.secret);
  const label = (
    <>
      <bdi>{player.name}</bdi>{" "}
      <b class="purse">{chips.value === null ? "… chips" : count(chips.value, "chip")}</b>
      {rejoinLinkIsUnseen.isOn() && (
        <b class="mark" role="img" aria-label="Save your rejoin link">
          !
        </b>
      )}
    </>
  );
  const setSound = (on: boolean) => {
    sound.set(on);
    play("clink");
  };
  return (
    <DialogButton label={label} title="You" onOpen={() => rejoinLinkIsUnseen.set(false)}>
      <TopUp player={player} />
      {!player.owner && (
        <>
          <p>
            <b>Browsers forget, so keep this link.</b> Open it on any device to play as you. Keep it to
            yourself: whoever has it has your chips.
          </p>
          <Share link={rejoinLink(player)} label="Your rejoin link" />
        </>
      )}
      <OneField
        key={player.address}
        id="rename"
        label="Your name"
        button="Rename"
        initial={player.name}
        maxLength={32}
        submit={(name) => rename(player, name)}
      />
      <div>
        <Switch label="Sound" on={sound.isOn()} onChange={setSound} />
        <Switch
          label="Hints"
          detail="In your first game of each kind."
          on={hints.isOn()}
          onChange={setHints}
        />
      </div>
      <p class="muted">
        Your address: <code>{player.address}</code>
      </p>
      {others.map((kept) => (
        <button key={kept.secret} type="button" onClick={() => become(kept)}>
          Switch to {kept.name}
        </button>
      ))}
    </DialogButton>
  );
}

function TopUp({ player }: { player: Player }) {
  const [held, full] = [chips.value, ration.value];
  if (held === null || !full) return null;
  if (held >= full.chips)
    return <p class="muted">Once a day, you can top up to {number(full.chips)} chips.</p>;
  if (now.value < full.from) return <p class="outcome">{whenMoreCome()}</p>;
  return (
    <p class="outcome row wrap">
      <span class="grow">You can top up once a day.</span>
      <Button class="primary" label={`Take ${count(full.chips - held, "chip")}`} run={() => topUp(player)} />
    </p>
  );
}
