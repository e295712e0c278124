/** What stands in for the welcome on a public chain. */
import { useEffect, useState } from "preact/hooks";
import { formatEther } from "viem";
import { now } from "../arcade";
import type { Contract } from "../contracts";
import { me, type Player } from "../player";
import { NumberField } from "../ui/NumberField";
import { complain, tell } from "../ui/Toasts";
import { count, span } from "../words";
import { connect, end, type Session, sessionOf, start, suggestGasMoney } from "./session";
import { wallets } from "./wallet";

export function WalletBar({ contract }: { contract?: Contract }) {
  const [busy, setBusy] = useState(false);
  const run = (work: () => Promise<unknown>) => {
    setBusy(true);
    work()
      .catch(complain)
      .finally(() => setBusy(false));
  };
  if (me.value && !contract) return null;
  return (
    <fieldset class="welcome" disabled={busy}>
      {me.value && contract ? (
        <SessionControls key={contract.address} player={me.value} contract={contract} busy={busy} run={run} />
      ) : (
        <>
          <p>
            <b>This arcade is on a public chain.</b>{" "}
            {wallets.value.length
              ? "Connect a wallet to play."
              : "To play, open it in a browser that has a wallet."}{" "}
            The contracts are not audited.
          </p>
          <div class="row wrap">
            {wallets.value.map((wallet) => (
              <button
                key={wallet.info.uuid}
                type="button"
                class="primary"
                onClick={() => run(() => connect(wallet))}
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

interface Props {
  player: Player;
  contract: Contract;
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

function SessionControls({ player, contract, busy, run }: Props) {
  const [session, setSession] = useState<Session>();
  const [hours, setHours] = useState(24);
  const [allowance, setAllowance] = useState(1000);
  const [coin, setCoin] = useState("");
  const [suggested, setSuggested] = useState("");
  useEffect(() => {
    const load = async () => {
      const found = await sessionOf(player, contract).catch(() => undefined);
      if (!found) return;
      if (found.expiry <= now.value) await suggestGasMoney().then(setSuggested, () => {});
      setSession(found);
    };
    load();
    const timer = setInterval(load, 5000);
    return () => clearInterval(timer);
  }, [player.address, contract.address, busy]);
  if (!session) return null;
  const stop = () =>
    run(() =>
      end(player, contract).then(() =>
        tell("The session is over, and its gas money is back in your wallet."),
      ),
    );
  if (session.expiry > now.value) {
    return (
      <>
        <p>
          <b>Your session</b> may spend {count(session.allowance, "chip")} for{" "}
          {span(session.expiry - now.value)}. It has {Number(formatEther(session.gas)).toPrecision(2)} for
          gas.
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
      </p>
      <div class="row wrap session">
        <NumberField label="Hours" value={hours} onChange={setHours} />
        <NumberField label="Chip limit" value={allowance} onChange={setAllowance} />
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
        <button
          type="button"
          class="primary"
          onClick={() => run(() => start(player, contract, hours, allowance, coin || suggested))}
        >
          Start a session
        </button>
        {session.expiry > 0 && (
          <button type="button" onClick={stop}>
            Take back the gas money
          </button>
        )}
      </div>
    </>
  );
}
