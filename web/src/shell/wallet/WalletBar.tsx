/** On a public chain: connecting a wallet, and its session in the room that is showing. */
import { useEffect, useState } from "preact/hooks";
import { formatEther } from "viem";
import { arcade, now } from "../arcade";
import { chips } from "../chips";
import { canLimitSessions, contractOf, editionOf } from "../contracts";
import { me, type Player } from "../player";
import { isSponsored } from "../sponsor/unpaid";
import { useKept } from "../storage";
import { complain, tell } from "../toasts";
import { NumberField, useNumber } from "../ui/NumberField";
import { Switch } from "../ui/Switch";
import { isVisible } from "../visible";
import { count, span } from "../words";
import { connect, NeedsRecoveryCode } from "./connect";
import { AskForTheCode, RecoveryCode } from "./Recovery";
import { end, type Session, sessionOf, start, suggestGasMoney } from "./session";
import { type Wallet, wallets } from "./wallet";

export function WalletBar({ room }: { room?: Props["room"] }) {
  const [busy, setBusy] = useState(false);
  const run = (work: () => Promise<unknown>) => {
    setBusy(true);
    work()
      .catch(complain)
      .finally(() => setBusy(false));
  };
  const [needsItsCode, setNeedsItsCode] = useState<Wallet>();
  const [keptCode, setKeptCode] = useKept("kept-recovery-code-of", "");
  const connectOrAsk = (wallet: Wallet) =>
    connect(wallet).catch((error) => {
      if (!(error instanceof NeedsRecoveryCode)) throw error;
      setNeedsItsCode(wallet);
    });
  const player = me.value;
  const seedsEnd = player?.owner?.seed.slice(-8) ?? "";
  if (player?.owner?.needsCode && keptCode !== seedsEnd) {
    return (
      <div class="welcome">
        <RecoveryCode player={player} />
        <button type="button" class="primary" onClick={() => setKeptCode(seedsEnd)}>
          I have kept it
        </button>
      </div>
    );
  }
  if (!player && needsItsCode) {
    return (
      <div class="welcome">
        <AskForTheCode connect={(recovery) => connect(needsItsCode, recovery)} />
      </div>
    );
  }
  if (player && !(player.owner && room)) return null;
  const isOptional = arcade.policy.sign_in === "name";
  if (!player && isOptional && wallets.value.length === 0) return null;
  return (
    <fieldset class="welcome" disabled={busy}>
      {me.value && room ? (
        <SessionControls
          key={`${room.game}/${room.id}`}
          player={me.value}
          room={room}
          busy={busy}
          run={run}
        />
      ) : (
        <>
          <p>
            {isOptional ? (
              "You can play with a wallet, or with just a name. The host pays the gas."
            ) : (
              <WalletNeeded />
            )}
          </p>
          <div class="row wrap">
            {wallets.value.map((wallet) => (
              <button
                key={wallet.info.uuid}
                type="button"
                class={isOptional ? undefined : "primary"}
                onClick={() => run(() => connectOrAsk(wallet))}
              >
                Connect {wallet.info.name}
              </button>
            ))}
          </div>
        </>
      )}
      {busy && <span role="status">Waiting for your wallet and the chain…</span>}
    </fieldset>
  );
}

function WalletNeeded() {
  return (
    <>
      <b>This arcade is on a public chain.</b>{" "}
      {wallets.value.length
        ? "Connect a wallet to play."
        : "To play, open it in a browser that has a wallet."}{" "}
      {arcade.sponsor && "The host pays for the gas. "}
      The contracts are not audited.
    </>
  );
}

interface Props {
  player: Player;
  room: { game: string; id: number };
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

function SessionControls({ player, room, busy, run }: Props) {
  const edition = editionOf(room.game, room.id);
  const contract = contractOf(edition);
  const needsGas = !isSponsored(contract.address);
  const { title, noun } = arcade.catalogue[room.game];
  const [onlyHere, setOnlyHere] = useState(canLimitSessions(edition));
  const [session, setSession] = useState<Session>();
  const hours = useNumber("Hours", 24, 1);
  const allowance = useNumber("Chip limit", 1000);
  const [coin, setCoin] = useState("");
  const [suggested, setSuggested] = useState("");
  const coversThisRoom = (it: Session) => it.expiry > now.value && [0, room.id].includes(it.room);
  useEffect(() => {
    const load = async () => {
      const found = await sessionOf(player, contract, canLimitSessions(edition)).catch(() => undefined);
      if (!found) return;
      if (needsGas && !coversThisRoom(found)) await suggestGasMoney().then(setSuggested, () => {});
      setSession(found);
    };
    load();
    const timer = setTimeout(load, 5000); // Once more, in case the node that answered was behind.
    return () => clearTimeout(timer);
  }, [player.address, contract.address, busy, chips.value, isVisible.value]);
  if (!session) return null;
  const stop = () =>
    run(() =>
      end(player, contract).then(() =>
        tell(
          needsGas
            ? "The session is over, and its gas money is back in your wallet."
            : "The session is over.",
        ),
      ),
    );
  if (coversThisRoom(session)) {
    return (
      <>
        <p>
          <b>Your session</b> may spend {count(session.allowance, "chip")}{" "}
          {session.room ? `in this ${noun}` : `in every ${noun}`}, for {span(session.expiry - now.value)}.
          {needsGas && ` It has ${Number(formatEther(session.gas)).toPrecision(2)} for gas.`}
        </p>
        <button type="button" onClick={stop}>
          End the session
        </button>
      </>
    );
  }
  return (
    <>
      <p>
        <b>Start a session to play with no pop-ups.</b> Its key stays in this browser, and winnings can only
        go to your wallet.
        {session.expiry > now.value && ` It takes the place of your session for ${noun} ${session.room}.`}
      </p>
      {canLimitSessions(edition) && (
        <Switch
          label={`Only for this ${noun}`}
          detail={`Otherwise, whoever stole its key could play every ${noun} of ${title} as you.`}
          on={onlyHere}
          onChange={setOnlyHere}
        />
      )}
      <div class="row wrap session">
        <NumberField field={hours} />
        <NumberField field={allowance} />
        {needsGas && (
          <div class="setting number-field">
            <label for="gas-money">Gas money</label>
            <input
              id="gas-money"
              inputMode="decimal"
              value={coin}
              placeholder={suggested}
              onInput={(event) => setCoin(event.currentTarget.value.trim())}
            />
          </div>
        )}
        <button
          type="button"
          class="primary"
          disabled={Boolean(hours.problem ?? allowance.problem)}
          onClick={() =>
            run(() =>
              start(player, contract, {
                hours: hours.value ?? 0,
                allowance: allowance.value ?? 0,
                coin: needsGas ? coin || suggested : "0",
                room: onlyHere ? room.id : undefined,
              }),
            )
          }
        >
          Start a session
        </button>
        {needsGas && session.expiry > 0 && (
          <button type="button" onClick={stop}>
            Take back the gas money
          </button>
        )}
      </div>
    </>
  );
}
