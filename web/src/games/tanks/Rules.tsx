import { count, period, span } from "../../shell/words";
import type { Settings } from "./state";

export function Rules({ settings }: { settings: Settings }) {
  const { epoch, heart_price, upgrade_price, loot, heart_every, gap, gap_scope, prizes, secret } = settings;
  return (
    <>
      <p>
        Be the last tank alive. Every {period(epoch)} is an epoch, and each living tank gets one action point
        ◆. Alone you are slow, so pool points with somebody you hope you can trust.
      </p>
      <ul>
        <li>
          <b>Move</b> for a point a step. <b>Shoot</b> a tank in range for a point a heart.
        </li>
        <li>
          <b>Give</b> points or hearts to a tank in range. A heart revives the dead.
        </li>
        <li>
          <b>Upgrade</b> your range for{" "}
          {upgrade_price ? count(upgrade_price, "point") : "a price that grows with it"}.
          {heart_price > 0 && ` Buy a heart for ${count(heart_price, "point")}.`}
        </li>
        {heart_every > 0 && (
          <li>A heart appears on the board every {period(heart_every)}. Step on it to take it.</li>
        )}
        {loot > 0 && <li>A killer takes {loot}% of the victim's points.</li>}
        {gap > 0 && (
          <li>
            {gap_scope === "game" ? "The whole game" : "Each tank"} takes one action every {period(gap)}.
          </li>
        )}
      </ul>
      {(settings.cease_fire > 0 || settings.endgame > 0) && <h3>The pace</h3>}
      {settings.cease_fire > 0 && (
        <p>
          Nobody can shoot in the first {span(settings.cease_fire * epoch)}. Use it to move and make friends.
        </p>
      )}
      {settings.endgame > 0 && (
        <p>
          The last {span(settings.endgame * epoch)} are the endgame. No heart appears, or is bought, given or
          traded. Every range grows by one at once, and again each second epoch.
        </p>
      )}
      <h3>The jury</h3>
      <p>
        The dead vote once an epoch. The tank with the most votes misses its next point. A tie curses nobody.
        {settings.fair_play &&
          " They vote from the epoch after their death, and nobody is revived in the game's last tenth."}
      </p>
      <h3>Treaties</h3>
      <p>
        A <b>pact</b> makes shots between two tanks impossible. A <b>bonded pact</b> allows them, but the
        victim gets both bonds. A <b>trade</b> swaps points and hearts at once. A <b>bounty</b> pays the next
        killer. When all the living sign the <b>truce</b>, the game ends.
        {settings.fair_play && " Any shot voids the signatures, and you can take yours back."}
      </p>
      <p class="muted">
        Friends can work together against you. They can revive each other and sign a truce that takes every
        prize, and a bounty's target can have a friend shoot it and share the chips.
      </p>
      {secret && (
        <>
          <h3>Secret points</h3>
          <p>
            Others see that you may have given points to somebody in range, but not to whom or how many. A
            bluff looks the same. A + on a tank means that it may hold more than it shows.
          </p>
        </>
      )}
      <h3>The prize</h3>
      <p>
        It is split {prizes.join(", ")} percent. Survivors share the first places, and the latest to die come
        next.
      </p>
    </>
  );
}
