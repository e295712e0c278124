import { now } from "../arcade";
import { chips, ration, topUp, whenMoreCome } from "../chips";
import {
  become,
  keptPlayers,
  me,
  type Player,
  rejoinLink,
  rejoinLinkIsUnseen,
  rename,
  signOut,
} from "../player";
import { hints, setHints } from "../room/Hint";
import { path } from "../router";
import { play, sound } from "../sound";
import { tell } from "../toasts";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { OneField } from "../ui/OneField";
import { Share } from "../ui/Share";
import { Switch } from "../ui/Switch";
import { Unfolding } from "../ui/Unfolding";
import { visit } from "../visit";
import { RecoveryCode } from "../wallet/Recovery";
import { count, number } from "../words";
import { Notices } from "./Notices";
import { OwnData } from "./OwnData";
import { Payments } from "./Payments";
import { SignIn } from "./SignIn";
import { SignOut } from "./SignOut";

export function Account() {
  const player = me.value;
  if (!player) return null;
  if (player.seat) return <BorrowedSeat player={player} topic={player.seat.topic} />;
  const label = (
    <>
      <bdi>{player.name}</bdi>{" "}
      <b key={chips.value} class="purse">
        {chips.value === null ? "… chips" : count(chips.value, "chip")}
      </b>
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
    <DialogButton
      key={path.value + player.address}
      label={label}
      title="You"
      onOpen={() => rejoinLinkIsUnseen.set(false)}
    >
      <TopUp player={player} />
      <Unfolding summary="Where your chips went">
        <Payments key={chips.value} player={player} />
      </Unfolding>
      <details>
        <summary>Notices</summary>
        <Notices player={player} />
      </details>
      {player.owner?.needsCode && <RecoveryCode player={player} />}
      {!player.owner && (
        <>
          <p>
            <b>Browsers forget, so keep this link.</b> Open it on any device to play as you. Keep it to
            yourself: whoever has it has your chips.
          </p>
          <Share link={rejoinLink(player)} label="Your rejoin link" />
          <Passphrase player={player} />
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
      <OwnData player={player} />
      <p class="muted">
        <a href={`/players/${player.address}`}>Your record</a>. Your address: <code>{player.address}</code>
      </p>
      {!player.owner && (
        <Unfolding summary="Sign in as somebody else">
          <SignIn />
        </Unfolding>
      )}
      <div class="row wrap">
        <OtherPlayers player={player} />
        <SignOut player={player} />
      </div>
    </DialogButton>
  );
}

function BorrowedSeat({ player, topic }: { player: Player; topic: string }) {
  return (
    <DialogButton key={path.value} label="A lent seat" title={`You play for ${player.name}`}>
      <p>
        You move and talk for <bdi>{player.name}</bdi> in <a href={`/${topic}`}>one game</a>, until they take
        the seat back or the loan ends. You cannot spend their chips.
      </p>
      <OtherPlayers player={player} />
      <Button label="Give it up" run={() => signOut(player)} />
    </DialogButton>
  );
}

function OtherPlayers({ player }: { player: Player }) {
  const others = keptPlayers().filter((kept) => kept.secret !== player.secret);
  return (
    <>
      {others.map((kept) => (
        <button key={kept.secret} type="button" onClick={() => become(kept)}>
          Switch to {kept.name}
          {kept.seat && "'s seat"}
        </button>
      ))}
    </>
  );
}

function Passphrase({ player }: { player: Player }) {
  const hasOne = visit.value?.has_passphrase;
  const save = async (passphrase: string) => {
    await (await import("./passphrase")).setPassphrase(player, passphrase);
    tell("You can now sign in anywhere with your name and that passphrase.");
  };
  return (
    <details>
      <summary>{hasOne ? "Change your passphrase" : "Add a passphrase"}</summary>
      <p class="muted">
        With one, your name is enough to get back in. The host could guess a weak one, so use four unrelated
        words that you use nowhere else.
      </p>
      <OneField
        id="new-passphrase"
        label="A new passphrase"
        button="Save"
        secret="new-password"
        submit={save}
      />
      {hasOne && (
        <Button
          class="link"
          label="Remove it"
          run={async () => (await import("./passphrase")).removePassphrase(player)}
        />
      )}
    </details>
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
