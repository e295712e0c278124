import type { Address } from "viem";
import { TrustLine } from "../../shell/league/Trust";
import { Act } from "../../shell/room/Act";
import { Sentence } from "../../shell/ui/Name";
import { count, listing } from "../../shell/words";
import type { Pilot } from "./pilot";
import type { BattleRoom, BattleView, Treaty } from "./state";

interface Props {
  room: BattleRoom;
  view: BattleView;
  pilot: Pilot | null;
}

const may = (pilot: Pilot | null, verb: string, treaty?: number) =>
  pilot?.advice.treaty_actions.some((action) => action.do === verb && action.treaty === treaty) ?? false;

export function Treaties({ room, view, pilot }: Props) {
  const isMine = (treaty: Treaty) => [treaty.target, treaty.offerer].includes(pilot?.address as Address);
  const mineFirst = [...view.treaties.filter(isMine), ...view.treaties.filter((treaty) => !isMine(treaty))];
  return (
    <div class="treaties stack">
      <p class="muted">
        It is epoch {view.epoch}. Tap a tank to offer a pact or a trade, or to post a bounty.
      </p>
      <ul class="plain">
        {mineFirst.map((treaty) => (
          <Row key={treaty.number} room={room} treaty={treaty} pilot={pilot} />
        ))}
      </ul>
      <Truce room={room} view={view} pilot={pilot} />
    </div>
  );
}

function Row({ room, treaty, pilot }: Omit<Props, "view"> & { treaty: Treaty }) {
  const isOffer = treaty.state === "offered";
  const title = isOffer ? "Take back your offer?" : "Ask to end the pact?";
  const terms = <Sentence text={`${treaty.terms}.`} />;
  const consequence = isOffer ? terms : "It binds you both until the other side asks too.";
  return (
    <li>
      <span>
        <b>{isOffer ? "Offer" : "In force"}:</b> {terms}{" "}
        {treaty.leaving && (
          <Sentence text={`${treaty.leaving} wants to end it. It binds both until the other agrees.`} />
        )}
        {isOffer && treaty.target === pilot?.address && <TrustLine player={treaty.offerer} />}
        {treaty.obstacle && (
          <span class="warning">
            <Sentence text={`It cannot be accepted. ${treaty.obstacle}.`} />
          </span>
        )}
      </span>
      {isOffer && pilot && treaty.target === pilot.address && (
        <Act
          room={room}
          class="primary"
          label="Accept…"
          cost={treaty.chips}
          action={{ do: "accept", treaty: treaty.number }}
          terms={pilot.paying(treaty.asks?.points ?? 0)}
          confirm={{ title: `Accept this ${treaty.kind}?`, body: <p>{terms}</p>, yes: "Yes, accept" }}
          disabled={Boolean(treaty.obstacle)}
        />
      )}
      {may(pilot, "withdraw", treaty.number) && (
        <Act
          room={room}
          label="Withdraw…"
          action={{ do: "withdraw", treaty: treaty.number }}
          confirm={{ title, body: <p>{consequence}</p>, yes: "Yes, withdraw" }}
        />
      )}
    </li>
  );
}

function Truce({ room, view, pilot }: Props) {
  const living = view.seats.filter((player) => view.tanks[player].hearts);
  const unsigned = living.filter((player) => !view.truce.includes(player));
  const signed = view.truce.length ? `Signed by ${listing(view.truce)}.` : "Nobody has signed.";
  const share = `When all ${living.length} living tanks sign, the game ends, and each gets ${count(view.survivor_share, "chip")}.`;
  const body = (
    <>
      <p>{share}</p>
      <p>
        <Sentence text={signed} />
      </p>
      {unsigned.length === 1 && <b>Yours is the last signature, so it ends the game now.</b>}
      {!view.settings.fair_play && <p>A signature cannot be taken back.</p>}
    </>
  );
  return (
    <>
      <h2>The truce</h2>
      <p>
        {share} <Sentence text={signed} />
        {view.settings.fair_play && " A shot voids the signatures."}
      </p>
      {may(pilot, "sign-truce") && (
        <Act
          room={room}
          label="Sign the truce…"
          action={{ do: "sign-truce" }}
          meaning={view.truce}
          confirm={{ title: "Sign the truce?", body, yes: "Yes, sign" }}
        />
      )}
      {may(pilot, "leave-truce") && (
        <Act room={room} label="Take back my signature" action={{ do: "leave-truce" }} />
      )}
    </>
  );
}
