import type { Address } from "viem";
import { now } from "../../shell/arcade";
import type { Action } from "../../shell/plan";
import { Act } from "../../shell/room/Act";
import type { Terms } from "../../shell/room/room";
import type { ButtonProps } from "../../shell/ui/Button";
import { count, listing } from "../../shell/words";
import type { Pilot } from "./pilot";
import type { BattleRoom, BattleView } from "./state";

type Props = Omit<ButtonProps, "run"> & {
  room: BattleRoom;
  pilot: Pilot;
  action: Action;
  points?: number;
  derived?: Terms["derived"];
  onDone?: () => void;
};

export const isReady = (pilot: Pilot) => pilot.alive && !pilot.isPaused && now.value >= pilot.advice.ready_at;

/** An action of a living tank, which takes points and waits for the timer. */
export function Order({ pilot, points = 0, derived, disabled, ...act }: Props) {
  return (
    <Act
      {...act}
      terms={{ ...pilot.paying(points), derived }}
      meaning={points}
      disabled={disabled || !isReady(pilot) || points > pilot.points}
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
