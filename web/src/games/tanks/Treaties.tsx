import type { Address } from "viem";
import { shortOf } from "../../shell/chips";
import { TrustLine } from "../../shell/league/Trust";
import { Act, CheckedAct } from "../../shell/room/Act";
import { Sentence } from "../../shell/ui/Name";
import { count, listing } from "../../shell/words";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, type Treaty, waitsForTruce } from "./state";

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
  const title = isOffer ? "Take back your offer?" : `${treaty.leaving ? "End" : "Ask to end"} the pact?`;
  const terms = <Sentence text={`${treaty.terms}.`} />;
  const ifAsked = treaty.leaving
    ? "The other side has asked too, so it ends now."
    : "It binds you both until the other side asks too.";
  const consequence = isOffer ? terms : ifAsked;
  const asked = treaty.asks?.points ?? 0;
  const tooFew =
    pilot && asked > pilot.points && `That takes ${count(asked, "point")}, and you have ${pilot.points}.`;
  return (
    <li>
      <span>
        <b>{isOffer ? "Offer" : "In force"}:</b> {terms}{" "}
        {treaty.leaving && (
          <Sentence text={`${treaty.leaving} wants to end it. It binds both until the other agrees.`} />
        )}
        {isOffer && treaty.target === pilot?.address && <TrustLine player={treaty.offerer} />}
        {treaty.obstacle && treaty.target !== pilot?.address && (
          <span class="warning">
            <Sentence text={`It cannot be accepted. ${treaty.obstacle}.`} />
          </span>
        )}
      </span>
      {isOffer && pilot && treaty.target === pilot.address && (
        <CheckedAct
          room={room}
          class="primary"
          label="Accept…"
          cost={treaty.chips}
          action={{ do: "accept", treaty: treaty.number }}
          terms={pilot.paying(treaty.asks?.points ?? 0)}
          confirm={{ title: `Accept this ${treaty.kind}?`, body: <p>{terms}</p>, yes: "Yes, accept" }}
          why={treaty.obstacle ? `${treaty.obstacle}.` : tooFew || shortOf(treaty.chips)}
        />
      )}
      {may(pilot, "decline", treaty.number) && (
        <Act room={room} label="Decline" action={{ do: "decline", treaty: treaty.number }} />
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
  const unsigned = waitsForTruce(view);
  const sharers = view.revived.length + view.absent.length ? listing(view.winners) : "each";
  const signed = view.truce.length ? `Signed by ${listing(view.truce)}.` : "Nobody has signed.";
  const share = `When every living tank that is not absent has signed, the game ends, and ${sharers} ${sharers === "each" ? "gets" : "would get"} ${count(view.survivor_share, "chip")}.`;
  const body = (
    <>
      <p>
        <Sentence text={`${share} ${signed}`} />
      </p>
      {unsigned.every((player) => player === pilot?.address) && (
        <b>Yours is the last signature, so it ends the game now.</b>
      )}
      {!view.settings.fair_play && <p>A signature cannot be taken back.</p>}
    </>
  );
  return (
    <>
      <h2>The truce</h2>
      <p>
        <Sentence text={`${share} ${signed}`} />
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
