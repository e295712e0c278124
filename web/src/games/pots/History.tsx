/** How rounds came out. */
import { useState } from "preact/hooks";
import type { Address } from "viem";
import { me } from "../../shell/player";
import { chipsChange } from "../../shell/room/Result";
import { Button } from "../../shell/ui/Button";
import { Name } from "../../shell/ui/Name";
import { listing, number, signed } from "../../shell/words";
import { POTS, type Result } from "./state";

export const profitOf = (result: Result, player: Address) => (result.won[player] ?? 0) - result.paid[player];

/** It lies over the pots until the player has read it. */
export function RoundResult({ result, onDone }: { result: Result; onDone: () => void }) {
  const player = me.value?.address as Address;
  const winners = result.winning.map((pot) => `${POTS[pot - 1].name} had ${POTS[pot - 1].reason}`);
  return (
    <section class="cover history result" aria-label={`Round ${result.round}'s result`}>
      <header>
        <h2>Round {result.round} is over</h2>
        <Button class="primary" label="Play on" run={onDone} />
      </header>
      <p>
        {player in result.paid && (
          <>
            <b>{chipsChange(profitOf(result, player))}</b> You paid {number(result.paid[player])} and won{" "}
            {number(result.won[player] ?? 0)}.{" "}
          </>
        )}
        {winners.length ? `${listing(winners)}.` : "No pot with a stake in it met its rule."}
      </p>
      <Outcome result={result} />
    </section>
  );
}

export function History({ results }: { results: Result[] }) {
  const [chosen, setChosen] = useState<number>();
  const result = results.find(({ round }) => round === chosen) ?? results.at(-1);
  if (!result) return null;
  const at = results.indexOf(result);
  return (
    <section class="history stack">
      <div class="row">
        <h2 class="grow">Round {result.round}'s result</h2>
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
      <Outcome result={result} />
    </section>
  );
}

function Outcome({ result }: { result: Result }) {
  const tallest = Math.max(1, ...result.pots);
  const profit = (player: Address) => profitOf(result, player);
  const players = (Object.keys(result.paid) as Address[]).sort((a, b) => profit(b) - profit(a));
  return (
    <>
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
            {signed(profit(player))}
          </li>
        ))}
      </ul>
    </>
  );
}
