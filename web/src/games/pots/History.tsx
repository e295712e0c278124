/** How rounds came out. */
import { useState } from "preact/hooks";
import type { Address } from "viem";
import { me } from "../../shell/player";
import { chipsChange } from "../../shell/room/Result";
import { ShareResult } from "../../shell/room/ShareResult";
import { Button } from "../../shell/ui/Button";
import { Change } from "../../shell/ui/Change";
import { Confetti } from "../../shell/ui/Confetti";
import { Name } from "../../shell/ui/Name";
import { listing, number } from "../../shell/words";
import { POTS, type Result, type TableRoom, whyItLost } from "./state";
import { Vessel } from "./Vessel";

export const profitOf = (result: Result, player: Address) => (result.won[player] ?? 0) - result.paid[player];

interface Props {
  room: TableRoom;
  result: Result;
  isTheLast: boolean;
  /** A replay has no way to dismiss it. */
  onDone?: () => void;
}

/** It lies over the pots until the player has read it. */
export function RoundResult({ room, result, isTheLast, onDone }: Props) {
  const player = me.value?.address as Address;
  const winners = result.winning.map((pot) => `${POTS[pot - 1].name} had ${POTS[pot - 1].reason}`);
  const hasGained = player in result.paid && profitOf(result, player) > 0;
  const why = winners.length ? `${listing(winners)}.` : "No pot with a stake in it met its rule.";
  const rows = bestFirst(result).map((each) => ({
    player: each,
    chips: profitOf(result, each),
    won: profitOf(result, each) > 0,
  }));
  return (
    <section
      class="cover history result"
      data-tall={Boolean(onDone)}
      data-won={hasGained}
      aria-label={`Round ${result.round}'s result`}
    >
      <header>
        <h2>Round {result.round} is over</h2>
        {onDone && hasGained && (
          <ShareResult room={room} title={`Round ${result.round}: ${why}`} rows={rows} />
        )}
        {onDone && <Button class="primary" label={isTheLast ? "Go on" : "Play on"} run={onDone} />}
      </header>
      {onDone && hasGained && <Confetti />}
      {player in result.paid ? (
        <p>
          <b class="cheer">{chipsChange(profitOf(result, player))}</b> You paid {number(result.paid[player])}{" "}
          and won {number(result.won[player] ?? 0)}. {why}
        </p>
      ) : (
        <p>{why}</p>
      )}
      <Outcome result={result} />
    </section>
  );
}

const bestFirst = (result: Result) =>
  (Object.keys(result.paid) as Address[]).sort((a, b) => profitOf(result, b) - profitOf(result, a));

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

/** The pots as the round ended, with the losers' chips sliding to the winners, and then each player's bids and gain. */
function Outcome({ result }: { result: Result }) {
  const tallest = Math.max(1, ...result.pots);
  const bidsOf = (player: Address) =>
    POTS.flatMap(({ pot, name }) =>
      player in result.stakes[pot - 1] ? [`${number(result.stakes[pot - 1][player])} on ${name}`] : [],
    );
  return (
    <>
      <div key={result.round} class="felt ended">
        {POTS.map(({ pot, name }) => {
          const hasWon = result.winning.includes(pot);
          return (
            <div key={pot} class="pot" data-wins={hasWon}>
              <b>{name}</b>
              <Vessel pot={pot} fullness={result.pots[pot - 1] / tallest} />
              <b>{number(result.pots[pot - 1])}</b>
              <span class="verdict">{hasWon ? "★ won" : whyItLost(result, pot)}</span>
              {!hasWon &&
                result.winning.map((winner) => (
                  <i key={winner} class="sliding" style={{ "--by": winner - pot }} />
                ))}
            </div>
          );
        })}
      </div>
      <ul class="plain">
        {bestFirst(result).map((player) => (
          <li key={player}>
            <span>
              <Name of={player} /> <small class="muted">{bidsOf(player).join(", ")}</small>
            </span>
            <Change chips={profitOf(result, player)} />
          </li>
        ))}
      </ul>
    </>
  );
}
