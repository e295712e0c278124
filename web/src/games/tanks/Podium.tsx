import type { Address } from "viem";
import { Button } from "../../shell/ui/Button";
import { Name } from "../../shell/ui/Name";
import { count, ordinal } from "../../shell/words";
import { Badge } from "./Panels";
import { type BattleView, colourOf } from "./state";

const STEPS = 3;

const placeAt = (view: BattleView, position: number) => (position < view.winners.length ? 1 : position + 1);

export function placeOf(view: BattleView, player: Address): string | null {
  const position = view.places.findIndex(([placed]) => placed === player);
  if (position < 0) return null;
  const prize = view.places[position][1];
  return `You came ${ordinal(placeAt(view, position))} of ${view.places.length}, for ${prize ? `a prize of ${count(prize, "chip")}` : "no prize"}`;
}

export function Podium({ view, onClose }: { view: BattleView; onClose: () => void }) {
  const winners = view.winners.length;
  return (
    <section class="cover places" aria-label="The places">
      <header>
        <h2>{winners === 1 ? "The winner" : `${winners} share the win`}</h2>
        <Button label="See the board" run={onClose} />
      </header>
      <ol class="podium">
        {view.places.slice(0, STEPS).map(([player, chips], position) => (
          <li key={player} data-place={placeAt(view, position)}>
            <Badge colour={colourOf(view.seats.indexOf(player))} />
            <Name of={player} />
            <div>
              <b>{ordinal(placeAt(view, position))}</b> {count(chips, "chip")}
            </div>
          </li>
        ))}
      </ol>
      <ol class="plain">
        {view.places.slice(STEPS).map(([player, chips], position) => (
          <li key={player}>
            <span>
              <b>{ordinal(placeAt(view, STEPS + position))}</b> <Name of={player} />
            </span>
            {chips > 0 && count(chips, "chip")}
          </li>
        ))}
      </ol>
    </section>
  );
}
