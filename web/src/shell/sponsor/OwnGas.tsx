/** Tells the player that the sponsor has not paid for a move, and lets them pay. */
import { Refused, sleep } from "../api";
import { arcade } from "../arcade";
import { me, type Player } from "../player";
import { wishFor } from "../sending/outbox";
import { transact } from "../sending/transaction";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Unpaid, unpaid } from "./unpaid";

const SECONDS_FOR_THE_SPONSOR_TO_REPORT = 5;

export function OwnGas() {
  const [move, player] = [unpaid.value, me.value];
  if (!move || move.choice || !player) return null;
  const choose = (choice: Unpaid["choice"]) => {
    if (unpaid.value === move) unpaid.value = { ...move, choice };
  };
  return (
    <Dialog title="Your move is waiting for gas" onClose={() => choose("give up")}>
      <p>
        <b>{move.reason}</b> You can send the same move yourself. It can never be played twice.
      </p>
      {!player.owner && (
        <p>
          That takes a little of the coin of chain {arcade.deployment.chain_id}, at your address:{" "}
          <code>{player.address}</code>
        </p>
      )}
      <div class="row wrap">
        <button type="button" class="grow" onClick={() => choose("give up")}>
          {move.isDeclined ? "Not now" : "Keep waiting"}
        </button>
        <Button
          class="primary grow"
          label="Send it with my own gas"
          run={() => pay(player, move).then(() => choose("paid"))}
        />
      </div>
    </Dialog>
  );
}

async function pay(player: Player, move: Unpaid) {
  const { transaction } = move;
  const wish = wishFor("paying for a move", transaction);
  try {
    if (player.owner) await (await import("../wallet/session")).transactByWallet(player, transaction, wish);
    else await transact(player.signer, transaction, wish);
  } catch (error) {
    if (!(error instanceof Refused && error.code)) throw error;
    // The sponsor is about to report the contract's refusal, or that it was quicker. If it reports neither,
    // the node that refused was behind, and the player can try again.
    await sleep(SECONDS_FOR_THE_SPONSOR_TO_REPORT);
    if (unpaid.value === move) throw new Refused("The chain is not ready for that move yet. Try again.");
  }
}
