/** Shots, gifts and deaths, played once as they happen. */

import type { Address } from "viem";
import type { Note } from "../../shell/generated";
import { useFreshNotes } from "../../shell/room/hooks";
import type { Geometry } from "./geometry";
import type { BattleRoom, BattleView } from "./state";

const THROWN: Record<string, string> = { shot: "●", points: "◆", hearts: "♥", revival: "♥", sealed: "?" };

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
          {kind !== "sealed" && kind !== "offer" && <circle r="50" />}
        </g>
      );
    });
  };
  return <g>{notes.flatMap(play)}</g>;
}
