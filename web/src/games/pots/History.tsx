import { useState } from "preact/hooks";
import type { Address } from "viem";
import { Name } from "../../shell/ui/Name";
import { number } from "../../shell/words";
import { POTS, type Result } from "./state";

export function History({ results }: { results: Result[] }) {
  const [chosen, setChosen] = useState<number>();
  const result = results.find(({ round }) => round === chosen) ?? results.at(-1);
  if (!result) return null;
  const at = results.indexOf(result);
  const tallest = Math.max(1, ...result.pots);
  const profit = (player: Address) => (result.won[player] ?? 0) - result.staked[player];
  const players = (Object.keys(result.staked) as Address[]).sort((a, b) => profit(b) - profit(a));
  return (
    <section class="panel history">
      <header>
        <h2>Round {result.round}'s result</h2>
        <div class="row">
          <button
            type="button"
            aria-label="Earlier round"
            disabled={!at}
            onClick={() => setChosen(results[at - 1].round)}
          >
            ‹
          </button>
          <button
            type="button"
            aria-label="Later round"
            disabled={at === results.length - 1}
            onClick={() => setChosen(at + 2 < results.length ? results[at + 1].round : undefined)}
          >
            ›
          </button>
        </div>
      </header>
      <svg
        viewBox="0 0 300 112"
        role="img"
        aria-label="The pots as the round ended. A star marks each winner."
      >
        {POTS.map(({ pot, name }, n) => {
          const height = Math.max(1, (72 * result.pots[n]) / tallest);
          const won = result.winning.includes(pot);
          return (
            <g key={pot} transform={`translate(${30 + 60 * n} 0)`} data-wins={won}>
              <rect x="-22" y={92 - height} width="44" height={height} rx="3" />
              <text y={87 - height}>{`${won ? "★ " : ""}${number(result.pots[n])}`}</text>
              <text y="107">{name}</text>
            </g>
          );
        })}
      </svg>
      <ul class="plain">
        {players.map((player) => (
          <li key={player}>
            <Name of={player} />
            {`${profit(player) < 0 ? "−" : "+"}${number(Math.abs(profit(player)))}`}
          </li>
        ))}
      </ul>
    </section>
  );
}
