import type { Address } from "viem";
import { now } from "../../shell/arcade";
import type { Action } from "../../shell/plan";
import { Act } from "../../shell/room/Act";
import type { Terms } from "../../shell/room/room";
import type { ButtonProps } from "../../shell/ui/Button";
import { Countdown } from "../../shell/ui/Countdown";
import { count, listing, span } from "../../shell/words";
import type { Pilot } from "./pilot";
import type { BattleRoom, BattleView } from "./state";

type Props = Omit<ButtonProps, "run"> & {
  room: BattleRoom;
  pilot: Pilot;
  action: Action;
  points?: number;
  terms?: Pick<Terms, "derived" | "byOwner">;
  onDone?: () => void;
};

/** Why the tank cannot now do something that takes so many points, if it cannot. */
export function obstacleTo(pilot: Pilot, points: number) {
  if (points > pilot.points) return `That takes ${count(points, "point")}, and you have ${pilot.points}.`;
  return (
    now.value < pilot.advice.ready_at &&
    `Your tank is ready again in ${span(pilot.advice.ready_at - now.value)}.`
  );
}

/** An action of a living tank, which takes points and waits for the timer. */
export function Order({ pilot, points = 0, terms, why, ...act }: Props) {
  return (
    <Act
      {...act}
      terms={{ ...pilot.paying(points), ...terms }}
      meaning={points}
      why={why || obstacleTo(pilot, points)}
    >
      {points > 0 && (
        <small role="img" aria-label={`for ${count(points, "point")}`}>
          ◆{points}
        </small>
      )}
    </Act>
  );
}

export function threatened(view: BattleView, threats: Address[], where: string) {
  const who = threats.length > 2 ? count(threats.length, "tank") : listing(threats) || "Nobody";
  return `${who} could hit you ${where}${view.cease_fire_ends && threats.length ? ", after the cease-fire" : ""}.`;
}

export function Reloading({ until }: { until: number }) {
  return (
    <b>
      Ready in <Countdown to={until} />.{" "}
    </b>
  );
}
