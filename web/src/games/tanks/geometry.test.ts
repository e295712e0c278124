import { expect, test } from "vitest";
import { Geometry } from "./geometry";

test("a path goes round a tank, and stops at the limit", () => {
  const paths = new Geometry({ preset: "square", size: 40 }).paths([0, 0], [[1, 0]], 32);
  expect(paths.get("2,0")).toEqual([
    [1, 1],
    [2, 0],
  ]);
  expect(paths.get("32,5")).toHaveLength(32);
  expect(paths.has("33,0") || paths.has("1,0") || paths.has("0,0")).toBe(false);
});

test("on an empty hex board, each path is as long as the distance", () => {
  const shape = new Geometry({ preset: "hex", size: 3 });
  const paths = [...shape.paths([1, -2], [], 9).values()];
  expect(paths).toHaveLength(36);
  for (const path of paths) expect(path).toHaveLength(shape.distance([1, -2], path[path.length - 1]));
});
