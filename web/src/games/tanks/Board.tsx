import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Address } from "viem";
import { BOT, nameOf } from "../../shell/names";
import { Effects } from "./Effects";
import type { Geometry } from "./geometry";
import { Hull } from "./Hull";
import { type Pilot, pointsShown } from "./pilot";
import { type BattleRoom, type BattleView, type Cell, colourOf, NO_COLOUR, same, type Treaty } from "./state";
import { type Beacon, Viewport } from "./Viewport";

interface Props {
  room: BattleRoom;
  view: BattleView;
  shape: Geometry;
  pilot: Pilot | null;
  selected: Cell | null;
  onSelect: (cell: Cell | null) => void;
}

const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Board({ room, view, shape, pilot, selected, onSelect }: Props) {
  const camera = useSignal({ x: 0, y: 0, zoom: 0 });
  const [pattern, outline] = useMemo(() => [shape.pattern, shape.outline] as const, []);
  useEffect(() => {
    // A selection that was made from a list or by key may be out of sight.
    const [x, y] = selected ? shape.centre(selected) : [camera.peek().x, camera.peek().y];
    const box = document.querySelector(".viewport")?.getBoundingClientRect();
    const { zoom, ...at } = camera.peek();
    if (box && (Math.abs(x - at.x) * zoom > box.width / 2 || Math.abs(y - at.y) * zoom > box.height / 2)) {
      camera.value = { x, y, zoom };
    }
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    if (event.key === "Escape") onSelect(null);
    if (!step) return;
    event.preventDefault();
    const [a, b] = selected ?? pilot?.tank.at ?? [0, 0];
    if (shape.has([a + step[0], b + step[1]])) onSelect([a + step[0], b + step[1]]);
  };
  const inspected = Object.values(view.tanks).find((tank) => tank.hearts && same(selected, tank.at));
  const route = selected && pilot?.paths.get(selected.join());
  const moving = room.pending.value?.do === "move" ? (room.pending.value.path as Cell[]) : null;
  const path = moving ?? route;
  return (
    <Viewport
      camera={camera}
      middle={shape.middle}
      extent={shape.extent}
      home={pilot?.alive ? shape.centre(pilot.tank.at) : undefined}
      beacons={beaconsOf(view, shape, pilot, onSelect)}
      onTap={(point) => onSelect(shape.has(shape.cellAt(point)) ? shape.cellAt(point) : null)}
      onKeyDown={onKeyDown}
    >
      <pattern id="tiles" width={pattern.width} height={pattern.height} patternUnits="userSpaceOnUse">
        <path class="tiles" d={pattern.path} />
      </pattern>
      <clipPath id="edge">
        <polygon points={outline} />
      </clipPath>
      <polygon points={outline} fill="url(#tiles)" />
      {view.hearts.map((cell) => (
        <text key={cell.join()} class="loose-heart" x={shape.centre(cell)[0]} y={shape.centre(cell)[1] + 20}>
          ♥
        </text>
      ))}
      {pilot && <Reach pilot={pilot} shape={shape} hearts={view.hearts} />}
      {pilot?.alive && (
        <polygon class="range own" points={shape.ring(route?.at(-1) ?? pilot.tank.at, pilot.tank.range)} />
      )}
      {inspected && inspected !== pilot?.tank && (
        <polygon class="range" points={shape.ring(inspected.at, inspected.range)} />
      )}
      {pilot && path && (
        <polyline
          class="route"
          points={[pilot.tank.at, ...path].map((cell) => shape.centre(cell)).join(" ")}
        />
      )}
      {view.treaties.map((treaty) => (
        <Tie key={treaty.number} treaty={treaty} view={view} shape={shape} />
      ))}
      {selected && <path class="cursor" d={shape.tile(selected)} />}
      {view.seats.map((player, seat) => (
        <Piece key={player} player={player} seat={seat} view={view} shape={shape} pilot={pilot} />
      ))}
      <TieLabels view={view} shape={shape} />
      <Effects room={room} view={view} shape={shape} />
    </Viewport>
  );
}

const shortName = (player: string) => [...nameOf(player).replace(BOT, "")];

/** The other living tanks, the nearest first. */
function beaconsOf(
  view: BattleView,
  shape: Geometry,
  pilot: Pilot | null,
  onSelect: Props["onSelect"],
): Beacon[] {
  if (!pilot) return [];
  const away = (player: string) => shape.distance(pilot.tank.at, view.tanks[player].at);
  const others = view.seats.filter((player) => player !== pilot.address && view.tanks[player].hearts);
  return others
    .sort((a, b) => away(a) - away(b))
    .map((player) => ({
      at: shape.centre(view.tanks[player].at),
      letter: shortName(player)[0],
      label: `${nameOf(player)}, ${away(player)} cells away`,
      colour: colourOf(view.seats.indexOf(player)),
      onPick: () => onSelect(view.tanks[player].at),
    }));
}

/** Further cells can be picked too. Drawing them all would be slow. */
const CELLS_NUMBERED = 700;

function Reach({ pilot, shape, hearts }: { pilot: Pilot; shape: Geometry; hearts: Cell[] }) {
  const cells = [...pilot.paths.values()].slice(0, CELLS_NUMBERED).map((path) => {
    const at = path[path.length - 1];
    const [[x, y], isRisky] = [shape.centre(at), pilot.threatsTo(at).length > 0];
    const hasAHeart = hearts.some((heart) => same(heart, at));
    return (
      <g key={at.join()} class="reach" data-cell={at.join()} data-risky={isRisky}>
        <path d={shape.tile(at)} />
        {!hasAHeart && (
          <text x={x} y={y + 9}>
            ◆{path.length}
          </text>
        )}
      </g>
    );
  });
  return <>{cells}</>;
}

interface PieceProps {
  player: Address;
  seat: number;
  view: BattleView;
  shape: Geometry;
  pilot: Pilot | null;
}

function Piece({ player, seat, view, shape, pilot }: PieceProps) {
  const { at, hearts } = view.tanks[player];
  const [x, y] = shape.centre(at);
  const mine = player === pilot?.address;
  const [name, held] = [shortName(player), pointsShown(view, pilot, player)];
  return (
    <g
      class="piece"
      data-tank={player}
      data-dead={!hearts}
      data-mine={mine}
      style={{ transform: `translate(${x}px, ${y}px)` }}
    >
      {mine && <path class="mine" d={shape.tile([0, 0])} />}
      <g class="hull">
        <Hull colour={hearts ? colourOf(seat) : NO_COLOUR} />
      </g>
      <text
        y="-28"
        class="label"
        textLength={name.length > 7 ? 96 : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {name.length > 9 ? `${name.slice(0, 8).join("")}…` : name.join("")}
      </text>
      <text y="-26" class="label-from-afar">
        {mine ? "You" : name.slice(0, 4).join("")}
      </text>
      <text y="45" class="stats" style={{ fontSize: Math.min(23, 140 / `♥${hearts} ◆${held}`.length) }}>
        {hearts ? <tspan class="hearts">♥{hearts} </tspan> : "dead"}
        {hearts > 0 && <tspan class="points">◆{held}</tspan>}
      </text>
    </g>
  );
}

interface TieProps {
  treaty: Treaty;
  view: BattleView;
  shape: Geometry;
}

/** A treaty, drawn on the board while it holds. */
function Tie({ treaty, view, shape }: TieProps) {
  const [x, y] = shape.centre(view.tanks[treaty.target].at);
  if (treaty.kind === "bounty") {
    return (
      <g class="bounty" transform={`translate(${x} ${y})`}>
        <circle r="46" />
        <path d="M0-58v14M0 58v-14M-58 0h14M58 0h-14" />
      </g>
    );
  }
  const [fromX, fromY] = shape.centre(view.tanks[treaty.offerer].at);
  return <path class="tie" data-state={treaty.state} d={`M${fromX} ${fromY}L${x} ${y}`} />;
}

function labelOf({ state, kind, chips }: Treaty) {
  if (state === "offered") return `${kind}?`;
  return chips ? `bond ${chips}` : "pact";
}

/** Drawn over the tanks, since between neighbours there is no bare board. Those at one spot are stacked. */
function TieLabels({ view, shape }: Omit<TieProps, "treaty">) {
  const stacks = new Map<string, Treaty[]>();
  for (const treaty of view.treaties.filter(({ kind }) => kind !== "bounty")) {
    const [one, other] = [treaty.offerer, treaty.target].sort().map((side) => view.tanks[side].at);
    const spot = shape.between(one, other).map(Math.round).join();
    stacks.set(spot, [...(stacks.get(spot) ?? []), treaty]);
  }
  const labels = [...stacks].flatMap(([spot, treaties]) => {
    const [x, y] = spot.split(",").map(Number);
    return treaties.map((treaty, line) => (
      <text key={treaty.number} class="tie-label" x={x} y={y + 5 + 24 * (line - (treaties.length - 1) / 2)}>
        {labelOf(treaty)}
      </text>
    ));
  });
  return <>{labels}</>;
}
