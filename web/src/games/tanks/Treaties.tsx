import { Sentence } from "../../shell/ui/Name";
import type { Pilot } from "./pilot";
import type { BattleRoom, BattleView, Treaty } from "./state";

export function Treaties({ room, view, pilot }: { room: BattleRoom; view: BattleView; pilot: Pilot | null }) {
  const may = (verb: string, treaty?: number) =>
    pilot?.advice.treaty_actions.some((action) => action.do === verb && action.treaty === treaty);
  const send = (verb: string, treaty?: Treaty) =>
    pilot?.order({ do: verb, treaty: treaty?.number }, verb === "accept" ? treaty?.asks?.points : 0);
  const mine = (treaty: Treaty) =>
    Number(treaty.target === pilot?.address || treaty.offerer === pilot?.address);
  const living = Object.values(view.tanks).filter((tank) => tank.hearts).length;
  return (
    <fieldset class="panel treaties" disabled={room.pending.value !== null}>
      <header>
        <h2>Treaties</h2>
        {may("sign-truce") && (
          <button
            type="button"
            title="When every living tank signs, they share the win."
            onClick={() => send("sign-truce")}
          >
            Sign the truce
          </button>
        )}
        {may("leave-truce") && (
          <button type="button" onClick={() => send("leave-truce")}>
            Take back my signature
          </button>
        )}
      </header>
      {view.truce.length > 0 && (
        <p class="outcome">
          {view.truce.length} of {living} living tanks have signed the truce. With all, the game ends.
          {view.settings.fair_play && " A shot voids the signatures."}
        </p>
      )}
      {!view.treaties.length && (
        <p class="muted">Tap a tank to offer a pact or a trade, or to post a bounty.</p>
      )}
      <ul class="plain scroll">
        {view.treaties
          .toSorted((a, b) => mine(b) - mine(a))
          .map((treaty) => (
            <li key={treaty.number}>
              <span>
                <b>{treaty.state === "offered" ? "Offer" : treaty.leaving ? "One has left" : "In force"}:</b>{" "}
                <Sentence text={`${treaty.terms}.`} />
              </span>
              {treaty.state === "offered" && treaty.target === pilot?.address && (
                <button type="button" class="primary" onClick={() => send("accept", treaty)}>
                  Accept
                </button>
              )}
              {may("withdraw", treaty.number) && (
                <button type="button" onClick={() => send("withdraw", treaty)}>
                  Withdraw
                </button>
              )}
            </li>
          ))}
      </ul>
    </fieldset>
  );
}
