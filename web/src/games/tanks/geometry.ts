/** Where cells lie, and where they are drawn. A cell is 100 units across. */
import type { Cell, Settings } from "./state";

export type Point = [number, number];

const ROW = 50 * Math.sqrt(3);
const SQUARE_CORNERS: Cell[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const SQUARE_SIDES: Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const HEX_CORNERS: Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
const SQUARE_TILE = "m-48-48h96v96h-96z";
const HEX_TILE = "m0-55.4l48 27.7v55.4l-48 27.7l-48-27.7v-55.4z";

export class Geometry {
  readonly hex: boolean;
  readonly size: number;

  constructor({ preset, size }: Pick<Settings, "preset" | "size">) {
    this.hex = preset === "hex";
    this.size = size;
  }

  centre([a, b]: Cell): Point {
    return this.hex ? [100 * a + 50 * b, ROW * b] : [100 * a, 100 * b];
  }

  /** A point about halfway between two cells that is no cell's centre. */
  between([a, b]: Cell, [toA, toB]: Cell): Point {
    const steps = Math.max(Math.abs(toA - a), Math.abs(toB - b));
    const share = (Math.floor(steps / 2) + 0.5) / steps;
    return this.centre([a + share * (toA - a), b + share * (toB - b)]);
  }

  get middle(): Point {
    return this.hex ? [0, 0] : [50 * (this.size - 1), 50 * (this.size - 1)];
  }

  get extent(): Point {
    return this.hex ? [200 * this.size + 100, 2 * ROW * this.size + 116] : [100 * this.size, 100 * this.size];
  }

  has([a, b]: Cell) {
    if (this.hex) return Math.max(Math.abs(a), Math.abs(b), Math.abs(a + b)) <= this.size;
    return Math.min(a, b) >= 0 && Math.max(a, b) < this.size;
  }

  distance([a, b]: Cell, [toA, toB]: Cell) {
    const [across, down] = [toA - a, toB - b];
    return Math.max(Math.abs(across), Math.abs(down), this.hex ? Math.abs(across + down) : 0);
  }

  /** Straight steps come first, so that a route does not zigzag. */
  neighbours([a, b]: Cell): Cell[] {
    const steps = this.hex ? HEX_CORNERS : [...SQUARE_SIDES, ...SQUARE_CORNERS];
    return steps.map(([across, down]): Cell => [a + across, b + down]).filter((cell) => this.has(cell));
  }

  /** By cell, a shortest path to each that is within `most` steps, the nearest first. */
  paths(from: Cell, blocked: Cell[], most: number): Map<string, Cell[]> {
    const closed = new Set([from, ...blocked].map((cell) => cell.join()));
    const paths = new Map<string, Cell[]>();
    const queue: Cell[][] = [[from]];
    for (const path of queue) {
      if (path.length > most) break;
      for (const cell of this.neighbours(path[path.length - 1])) {
        if (closed.has(cell.join())) continue;
        closed.add(cell.join());
        queue.push([...path, cell]);
        paths.set(cell.join(), [...path.slice(1), cell]);
      }
    }
    return paths;
  }

  cellAt([x, y]: Point): Cell {
    const row = Math.round(y / (this.hex ? ROW : 100));
    const away = (cell: Cell) => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y);
    const nearest = [row - 1, row, row + 1].map(
      (b): Cell => [Math.round(x / 100 - (this.hex ? b / 2 : 0)) + 0, b + 0],
    );
    return nearest.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
  }

  tile(cell: Cell) {
    return `M${this.centre(cell).join(" ")}${this.hex ? HEX_TILE : SQUARE_TILE}`;
  }

  /** The smallest rectangle of tiles that repeats. A pattern of it costs the same on any board. */
  get pattern() {
    const cells: Cell[] = this.hex
      ? [
          [0, 0],
          [1, 0],
          [0, 1],
          [-1, 2],
          [0, 2],
        ]
      : [
          [0, 0],
          [1, 0],
          [0, 1],
          [1, 1],
        ];
    return {
      width: 100,
      height: this.hex ? 2 * ROW : 100,
      path: cells.map((cell) => this.tile(cell)).join(""),
    };
  }

  /** The edge of the board. On a hex board it follows the outer tiles' corners. */
  get outline() {
    if (!this.hex) return this.ring([(this.size - 1) / 2, (this.size - 1) / 2], (this.size - 1) / 2);
    const corner = (cell: Cell, n: number) => {
      const [[x, y], angle] = [this.centre(cell), ((2 * n - 1) * Math.PI) / 6];
      return `${x + (5000 / ROW) * Math.cos(angle)},${y + (5000 / ROW) * Math.sin(angle)}`;
    };
    return HEX_CORNERS.flatMap(([a, b], side) => {
      const [da, db] = HEX_CORNERS[(side + 2) % 6];
      return Array.from(
        { length: this.size + 1 },
        (_, n): Cell => [a * this.size + n * da, b * this.size + n * db],
      ).flatMap((cell, n) =>
        n < this.size ? [corner(cell, side + 1), corner(cell, side + 2)] : [corner(cell, side + 1)],
      );
    }).join(" ");
  }

  /** The outline of all that is within `range` of a cell. */
  ring([a, b]: Cell, range: number) {
    const reach = range + (this.hex ? 0.55 : 0.5);
    const corners = this.hex ? HEX_CORNERS : SQUARE_CORNERS;
    return corners.map(([da, db]) => this.centre([a + da * reach, b + db * reach]).join(",")).join(" ");
  }
}
