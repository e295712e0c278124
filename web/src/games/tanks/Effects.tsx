/** Shots, gifts and deaths, played once as they happen. */

import type { Address } from "viem";
import type { Note } from "../../shell/generated";
import { useFreshNotes } from "../../shell/room/hooks";
import type { Geometry } from "./geometry";
import type { BattleRoom, BattleView } from "./state";

const THROWN: Record<string, string> = { shot: "●", points: "◆", hearts: "♥", revival: "♥", sealed: "?" };

const BURSTS = ["shot", "points", "hearts", "revival", "death", "curse", "bounty"];
/** Of a heart that breaks. */
const HALVES = ["M0 22C-44-8-22-38 0-16l-6 12 8 8-5 9z", "M0 22C44-8 22-38 0-16l-6 12 8 8-5 9z"];

export function Effects({ room, view, shape }: { room: BattleRoom; view: BattleView; shape: Geometry }) {
  const notes = useFreshNotes(room);
  const place = (player: unknown) => shape.centre(view.tanks[player as Address].at);
  const play = ({ number, kind, data }: Note) => {
    const targets = (data?.slots as Address[] | undefined) ?? (data?.target ? [data.target] : []);
    return targets.map((target) => {
      const [x, y] = place(target);
      const [fromX, fromY] = place(data?.player ?? target);
      const style = { "--x": `${fromX - x}px`, "--y": `${fromY - y}px` };
      return (
        <g
          key={`${number} ${target}`}
          class={`effect ${kind}`}
          transform={`translate(${x} ${y})`}
          style={style}
        >
          {THROWN[kind] && <text y="14">{THROWN[kind]}</text>}
          {BURSTS.includes(kind) && <circle r="50" />}
          {kind === "shot" && HALVES.map((half) => <path key={half} class="half" d={half} />)}
        </g>
      );
    });
  };
  return <g>{notes.flatMap(play)}</g>;
}
