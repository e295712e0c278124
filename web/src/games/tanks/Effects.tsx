/** Shots, gifts and deaths, played once as they happen. */
import { useRef } from "preact/hooks";
import type { Address } from "viem";
import type { Note } from "../../shell/room";
import type { Geometry } from "./geometry";
import type { BattleRoom, BattleView } from "./state";

const THROWN: Record<string, string> = { shot: "●", points: "◆", hearts: "♥", revival: "♥", sealed: "?" };
const AT_ONCE = 12;

export function Effects({ room, view, shape }: { room: BattleRoom; view: BattleView; shape: Geometry }) {
  const notes = room.notes.value;
  const before = useRef(notes.at(-1)?.number ?? 0).current;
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
  return (
    <g>
      {notes
        .filter((note) => note.number > before)
        .slice(-AT_ONCE)
        .flatMap(play)}
    </g>
  );
}
