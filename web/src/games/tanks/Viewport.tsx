/** An SVG that pans and zooms by mouse, touch and buttons, and tells of taps. */
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "./geometry";

export interface Camera {
  x: number;
  y: number;
  /** Pixels for each unit. 0 asks for the opening view. */
  zoom: number;
}

/** Something on the board that is pointed to from the edge while it is out of sight. */
export interface Beacon {
  at: Point;
  letter: string;
  label: string;
  colour: string;
  onPick: () => void;
}

interface Props {
  camera: Signal<Camera>;
  middle: Point;
  extent: Point;
  /** Where the player's own tank is, while it lives. Without it the view is of the whole board. */
  home?: Point;
  /** The nearest first. */
  beacons: Beacon[];
  onTap: (point: Point) => void;
  onKeyDown: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

const LEGIBLE = 0.5;
/** Below these zooms a tank has only a short name, and then none. */
const [FAR, VERY_FAR] = [0.34, 0.17];
const BEACON_PIXELS = 32;
const MOST_BEACONS = 6;
const CLOSEST = 1.6;
const MARGIN = 25;
const REST_MS = 90;
const TAP_PIXELS = 8;

export function Viewport({ camera, middle, extent, home, beacons, onTap, onKeyDown, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState<Point>([0, 0]);
  const fingers = useRef(new Map<number, Point>()).current;
  const travelled = useRef(0);
  const whole = Math.min(width / (extent[0] + 2 * MARGIN), height / (extent[1] + 2 * MARGIN), CLOSEST);

  const place = (x: number, y: number, wanted: number) => {
    const zoom = Math.min(CLOSEST, Math.max(whole, wanted));
    const within = (value: number, axis: number) => {
      const slack = Math.max(0, extent[axis] / 2 + MARGIN - [width, height][axis] / zoom / 2);
      return Math.min(middle[axis] + slack, Math.max(middle[axis] - slack, value));
    };
    camera.value = { x: within(x, 0), y: within(y, 1), zoom };
  };
  /** It leans towards the nearest other tank, as far as leaves a cell round the player's own. */
  const goHome = () => {
    if (!home) return place(...middle, whole);
    const towards = beacons[0]?.at ?? home;
    const lean = (axis: number) => {
      const most = Math.max(0, [width, height][axis] / LEGIBLE / 2 - 150);
      return home[axis] + Math.min(most, Math.max(-most, (towards[axis] - home[axis]) / 2));
    };
    place(lean(0), lean(1), LEGIBLE);
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize([contentRect.width, contentRect.height]),
    );
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width) goHome();
  }, [width, height, Boolean(home)]);

  const toBoard = ([left, top]: Point): Point => {
    const box = (frame.current as Element).getBoundingClientRect();
    const { x, y, zoom } = camera.peek();
    return [x + (left - box.left - width / 2) / zoom, y + (top - box.top - height / 2) / zoom];
  };
  const zoomAt = (screen: Point, factor: number) => {
    const [{ x, y, zoom }, [px, py]] = [camera.peek(), toBoard(screen)];
    const real = Math.min(CLOSEST, Math.max(whole, zoom * factor)) / zoom;
    place(px + (x - px) / real, py + (y - py) / real, zoom * real);
  };
  const onPointerMove = (event: PointerEvent) => {
    const [last, next]: [Point | undefined, Point] = [
      fingers.get(event.pointerId),
      [event.clientX, event.clientY],
    ];
    if (!last) return;
    fingers.set(event.pointerId, next);
    travelled.current += Math.hypot(next[0] - last[0], next[1] - last[1]);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const { x, y, zoom } = camera.peek();
    const apart = (from: Point) =>
      Math.max(1, Math.hypot(from[0] - (other as Point)[0], from[1] - (other as Point)[1]));
    if (other) zoomAt(other, apart(next) / apart(last));
    else place(x - (next[0] - last[0]) / zoom, y - (next[1] - last[1]) / zoom, zoom);
  };

  // While the camera moves, the last picture is slid and stretched, which is cheap. It is redrawn once it rests.
  const { x, y, zoom } = camera.value;
  const [rested, setRested] = useState<Camera>();
  const drawn = rested?.zoom ? rested : camera.value;
  useLayoutEffect(() => {
    if (!rested?.zoom) return setRested(camera.value);
    const timer = setTimeout(() => setRested(camera.value), REST_MS);
    return () => clearTimeout(timer);
  }, [camera.value]);
  const [across, down] = [width / drawn.zoom, height / drawn.zoom];
  const box = zoom && [drawn.x - across / 2, drawn.y - down / 2, across, down].join(" ");
  const transform = `translate(${(drawn.x - x) * zoom}px, ${(drawn.y - y) * zoom}px) scale(${zoom / drawn.zoom || 1})`;
  return (
    <div class="felt viewport" ref={frame}>
      <svg
        viewBox={box || undefined}
        data-far={drawn.zoom < FAR}
        data-very-far={drawn.zoom < VERY_FAR}
        style={{ transform, "--zoom": drawn.zoom }}
        role="application"
        aria-label="The board. Arrow keys select a cell."
        tabindex={0}
        onKeyDown={onKeyDown}
        onWheel={(event) => {
          event.preventDefault();
          zoomAt([event.clientX, event.clientY], 0.998 ** event.deltaY);
        }}
        onPointerDown={(event) => {
          travelled.current = fingers.size ? TAP_PIXELS : 0;
          fingers.set(event.pointerId, [event.clientX, event.clientY]);
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={onPointerMove}
        onPointerCancel={(event) => fingers.delete(event.pointerId)}
        onPointerUp={(event) => {
          if (fingers.delete(event.pointerId) && travelled.current < TAP_PIXELS) {
            onTap(toBoard([event.clientX, event.clientY]));
          }
        }}
      >
        {children}
      </svg>
      {zoom > 0 &&
        atTheEdges(beacons, camera.value, [width, height]).map(({ beacon, spot: [left, top] }) => (
          <button
            key={beacon.colour}
            type="button"
            class="beacon"
            aria-label={beacon.label}
            style={{ left: `${left}px`, top: `${top}px`, background: beacon.colour }}
            onClick={beacon.onPick}
          >
            {beacon.letter}
          </button>
        ))}
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => place(x, y, zoom * 1.4)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => place(x, y, zoom / 1.4)}>
          −
        </button>
        <button type="button" aria-label="All of the board" onClick={() => place(...middle, whole)}>
          All
        </button>
        {home && (
          <button type="button" aria-label="Me: find my tank" onClick={goHome}>
            Me
          </button>
        )}
      </div>
    </div>
  );
}

/** Where each beacon that is out of sight goes, in pixels. One that would cover a nearer one is left out. */
function atTheEdges(beacons: Beacon[], { x, y, zoom }: Camera, [width, height]: Point) {
  const placed: { beacon: Beacon; spot: Point }[] = [];
  for (const beacon of beacons) {
    const [across, down] = [(beacon.at[0] - x) * zoom, (beacon.at[1] - y) * zoom];
    if (Math.abs(across) <= width / 2 && Math.abs(down) <= height / 2) continue;
    const share = Math.min(
      (width - BEACON_PIXELS) / 2 / Math.abs(across),
      (height - BEACON_PIXELS) / 2 / Math.abs(down),
    );
    const spot: Point = [width / 2 + across * share, height / 2 + down * share];
    const isClear = placed.every(
      (other) => Math.hypot(other.spot[0] - spot[0], other.spot[1] - spot[1]) >= BEACON_PIXELS,
    );
    if (isClear && placed.push({ beacon, spot }) === MOST_BEACONS) break;
  }
  return placed;
}
