import { count, period, span } from "../../shell/words";
import { type BattleView, hasFullFairPlay } from "./state";

export function Rules({ view }: { view: BattleView }) {
  const {
    epoch,
    heart_price,
    upgrade_price,
    loot,
    heart_every,
    gap,
    gap_scope,
    prizes,
    secret,
    ...settings
  } = view.settings;
  const isFair = hasFullFairPlay(view);
  return (
    <>
      <p>
        Be the last tank alive. Every {period(epoch)} is an epoch, and each living tank gets one point ◆.
        Alone you are slow, so pool points with somebody you hope you can trust.
      </p>
      <ul>
        <li>
          <b>Move</b> for a point a step. <b>Shoot</b> a tank in range for a point a heart.
        </li>
        <li>
          <b>Give</b> points or hearts to a tank in range. A heart revives the dead.
          {secret &&
            " Nobody sees whom you gave points to, and a bluff looks the same. A + on a tank means that it may hold more."}
        </li>
        <li>
          <b>Buy</b> range for {upgrade_price ? count(upgrade_price, "point") : "a price that grows with it"}
          {heart_price > 0 && `, or a heart for ${count(heart_price, "point")}`}.
        </li>
        {heart_every > 0 && <li>A heart appears every {period(heart_every)}. Step on it to take it.</li>}
        {loot > 0 && <li>A killer takes {loot}% of the victim's points.</li>}
        {gap > 0 && (
          <li>
            {gap_scope === "game" ? "The whole game" : "Each tank"} takes one action every {period(gap)}.
          </li>
        )}
        {settings.cease_fire > 0 && (
          <li>Nobody can shoot in the first {span(settings.cease_fire * epoch)}.</li>
        )}
        {settings.endgame > 0 && (
          <li>
            In the last {span(settings.endgame * epoch)} nobody gains a heart, and every range keeps growing.
          </li>
        )}
        <li>The dead are the jury. Each epoch they vote for a tank to miss its point.</li>
      </ul>
      <h3>Treaties</h3>
      <ul>
        <li>
          A <b>pact</b> makes shots between two tanks impossible. A <b>bonded pact</b> allows them, but the
          victim gets both bonds.
        </li>
        <li>
          A <b>trade</b> swaps points and hearts. A <b>bounty</b> pays whoever kills a tank.
        </li>
        <li>
          When all the living sign the <b>truce</b>, the game ends.
          {settings.fair_play && " A shot voids the signatures."}
          {isFair && " If all agree, the game can also pause."}
        </li>
      </ul>
      <h3>The prize</h3>
      <p>
        It is split {prizes.join(", ")} percent. Survivors share the first places, and the latest to die come
        next.
        {isFair &&
          " A tank that was revived, or has done nothing for a quarter of the game, has no share in the win."}
      </p>
      <p class="muted">Friends can work together against you. That is the game.</p>
    </>
  );
}
