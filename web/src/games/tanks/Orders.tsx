/** What can be done with the selected cell or tank. Each button keeps its place, and is greyed when it cannot be used. */
import type { Address } from "viem";
import { now } from "../../shell/arcade";
import { Message } from "../../shell/room/Message";
import { Button } from "../../shell/ui/Button";
import { Sentence } from "../../shell/ui/Name";
import { count } from "../../shell/words";
import type { Geometry } from "./geometry";
import { Order, obstacleTo, Reloading, threatened } from "./Order";
import { bedtime, Paused } from "./Pausing";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, type Cell, same } from "./state";
import { Target, wordsForAJuror } from "./Target";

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
  if (view.paused_until) return <Paused room={room} view={view} pilot={pilot} />;
  if (target && target !== pilot?.address) return <Target key={target} {...rest} target={target} />;
  if (!pilot?.alive) {
    return (
      <Message>
        <Sentence text={wordsForAnOnlooker(view, pilot)} />
      </Message>
    );
  }
  return (
    <Own
      room={room}
      view={view}
      pilot={pilot}
      cell={same(cell, pilot.tank.at) ? null : cell}
      onMoved={onMoved}
    />
  );
}

function wordsForAnOnlooker(view: BattleView, pilot: Pilot | null) {
  if (!pilot) return "You are watching. Tap a tank to see its range, or to put a bounty on it.";
  if (pilot.advice.holds_loot) return "Your sealed points are passing to your killer…";
  if (view.resigned.includes(pilot.address)) return "You have resigned, and are watching.";
  return wordsForAJuror(view, pilot);
}

function Own({
  room,
  view,
  pilot,
  cell,
  onMoved,
}: Pick<Props, "room" | "view" | "cell" | "onMoved"> & { pilot: Pilot }) {
  const { heart_price, secret } = view.settings;
  const { upgrade_price, in_range, most_steps, ready_at } = pilot.advice;
  const path = cell && pilot.paths.get(cell.join());
  const threats = pilot.threatsTo(cell && path ? cell : pilot.tank.at);
  const words = () => {
    if (!pilot.knowsItsPoints) return "Your sealed points have not been read yet. The page keeps trying.";
    if (path) return threatened(view, threats, "there");
    if (!cell) return `Tap a cell or a tank. ${threatened(view, threats, "here")} ${bedtime(view)}`;
    if (pilot.points > most_steps) return `One move takes at most ${count(most_steps, "step")} in this game.`;
    return `That cell is taken, or too far for your ${count(pilot.points, "point")}.`;
  };
  const common = { room, pilot };
  const hasNobodyNear = !in_range.some((other) => view.tanks[other].hearts);
  return (
    <>
      <Message isProblem={Boolean(path && threats.length)}>
        {now.value < ready_at && <Reloading until={ready_at} />}
        <Sentence text={words()} />
      </Message>
      <div class="buttons orders">
        <Order
          {...common}
          class="primary"
          label="Move here"
          action={{ do: "move", path }}
          points={path?.length}
          why={!path && (cell ? words() : "Tap a cell first.")}
          onDone={onMoved}
        />
        {heart_price > 0 && (
          <Order
            {...common}
            label="Buy ♥"
            action={{ do: "buy-heart" }}
            points={heart_price}
            why={view.is_endgame && "No heart is sold in the endgame."}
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
            why={
              hasNobodyNear
                ? "A bluff looks like a gift of points, so it needs a tank in your range."
                : obstacleTo(pilot, 0)
            }
            run={() => pilot.giveInSecret(null, 0)}
          >
            {hasNobodyNear && <small>no one near</small>}
          </Button>
        )}
      </div>
    </>
  );
}
