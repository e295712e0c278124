/** What can be done with the selected cell or tank. Each button keeps its place, and is greyed when it cannot be used. */
import type { Address } from "viem";
import { now } from "../../shell/arcade";
import { Message } from "../../shell/room/Message";
import { Button } from "../../shell/ui/Button";
import { Countdown } from "../../shell/ui/Countdown";
import { Sentence } from "../../shell/ui/Name";
import { count } from "../../shell/words";
import type { Geometry } from "./geometry";
import { isReady, Order, threatened } from "./Order";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, type Cell, same } from "./state";
import { Target } from "./Target";

interface Props {
  room: BattleRoom;
  view: BattleView;
  shape: Geometry;
  pilot: Pilot | null;
  cell: Cell | null;
  target: Address | null;
  onMoved: () => void;
  onOffer: (target: Address) => void;
}

export function Orders({ target, cell, onMoved, ...rest }: Props) {
  const { room, view, pilot } = rest;
  const body = () => {
    if (view.paused_until)
      return (
        <Message>The game is paused. Nobody acts or earns, and its deadlines move. Talk goes on.</Message>
      );
    if (target && target !== pilot?.address) return <Target key={target} {...rest} target={target} />;
    if (pilot?.alive)
      return (
        <Own
          room={room}
          view={view}
          pilot={pilot}
          cell={same(cell, pilot.tank.at) ? null : cell}
          onMoved={onMoved}
        />
      );
    return <Message>{wordsForAnOnlooker(view, pilot)}</Message>;
  };
  return (
    <>
      {pilot && <Vitals pilot={pilot} />}
      {body()}
    </>
  );
}

function Vitals({ pilot }: { pilot: Pilot }) {
  const points = pilot.knowsItsPoints ? count(pilot.points, "point") : `${pilot.points} + ? points`;
  return (
    <p class="vitals">
      <b>
        {pilot.alive ? `♥ ${count(pilot.tank.hearts, "heart")}` : "You are dead"} · ◆ {points}
      </b>
      {pilot.alive && !pilot.isPaused && now.value < pilot.advice.ready_at && (
        <span>
          Ready in <Countdown to={pilot.advice.ready_at} />
        </span>
      )}
    </p>
  );
}

function wordsForAnOnlooker(view: BattleView, pilot: Pilot | null) {
  if (!pilot) return "You are watching. Tap a tank to see its range, or to put a bounty on it.";
  if (pilot.advice.holds_loot) return "Your sealed points are passing to your killer…";
  if (view.resigned.includes(pilot.address)) return "You have resigned, and are watching.";
  if (pilot.advice.has_a_vote) return "You sit on the jury now. Tap a living tank to vote against it.";
  if (pilot.advice.has_voted) return "You have voted in this epoch, and vote again in the next.";
  return "You sit on the jury now, and vote from the next epoch.";
}

function Own({
  room,
  view,
  pilot,
  cell,
  onMoved,
}: Pick<Props, "room" | "view" | "cell" | "onMoved"> & { pilot: Pilot }) {
  const { heart_price, secret } = view.settings;
  const { upgrade_price, in_range, most_steps } = pilot.advice;
  const path = cell && pilot.paths.get(cell.join());
  const threats = pilot.threatsTo(cell && path ? cell : pilot.tank.at);
  const words = () => {
    if (!pilot.knowsItsPoints) return "Your sealed points have not been read yet. The page keeps trying.";
    if (path) return threatened(view, threats, "there");
    if (!cell) return `Tap a cell or a tank. ${threatened(view, threats, "here")}`;
    if (pilot.points > most_steps) return `One move takes at most ${count(most_steps, "step")} in this game.`;
    return `That cell is taken, or too far for your ${count(pilot.points, "point")}.`;
  };
  const common = { room, pilot };
  return (
    <>
      <Message isProblem={Boolean(path && threats.length)}>
        <Sentence text={words()} />
      </Message>
      <div class="buttons">
        <Order
          {...common}
          class="primary"
          label="Move here"
          action={{ do: "move", path }}
          points={path?.length}
          disabled={!path}
          onDone={onMoved}
        />
      </div>
      <div class="buttons">
        {heart_price > 0 && (
          <Order
            {...common}
            label="Buy ♥"
            action={{ do: "buy-heart" }}
            points={heart_price}
            disabled={view.is_endgame}
          />
        )}
        <Order
          {...common}
          label={`Range ${pilot.tank.range + 1}`}
          action={{ do: "upgrade" }}
          points={upgrade_price}
        />
        {secret && (
          <Button
            label="Bluff"
            disabled={!isReady(pilot) || !in_range.some((other) => view.tanks[other].hearts)}
            run={() => pilot.giveInSecret(null, 0)}
          />
        )}
      </div>
    </>
  );
}
