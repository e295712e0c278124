import { useState } from "preact/hooks";
import type { Address } from "viem";
import { Button } from "../../shell/ui/Button";
import { Name } from "../../shell/ui/Name";
import { count, ordinal } from "../../shell/words";
import { Badge } from "./Panels";
import { type BattleView, colourOf } from "./state";

const survivorsOf = (view: BattleView) => Object.values(view.tanks).filter((tank) => tank.hearts).length;
const placeAt = (view: BattleView, position: number) => (position < survivorsOf(view) ? 1 : position + 1);

export function placeOf(view: BattleView, player: Address): string | null {
  const position = view.places.findIndex(([placed]) => placed === player);
  if (position < 0) return null;
  const prize = view.places[position][1];
  return `You came ${ordinal(placeAt(view, position))} of ${view.places.length}, for ${prize ? `a prize of ${count(prize, "chip")}` : "no prize"}`;
}

export function Podium({ view }: { view: BattleView }) {
  const [isShowing, setShowing] = useState(true);
  if (!isShowing) return null;
  const survivors = survivorsOf(view);
  return (
    <section class="cover" aria-label="The places">
      <header>
        <h2>{survivors === 1 ? "The last tank standing" : `${survivors} survivors share the win`}</h2>
        <Button label="See the board" run={() => setShowing(false)} />
      </header>
      <ol class="podium">
        {view.places.slice(0, Math.min(12, Math.max(3, survivors))).map(([player, chips], position) => (
          <li key={player} data-place={placeAt(view, position)}>
            <Badge colour={colourOf(view.seats.indexOf(player))} />
            <Name of={player} />
            <div>
              <b>{ordinal(placeAt(view, position))}</b> {count(chips, "chip")}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
