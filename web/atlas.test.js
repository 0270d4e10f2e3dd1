import assert from "node:assert/strict";
import { test } from "node:test";
import { pointAt, roadAt } from "./atlas.js";

test("a point is longitude first, also across the date line", () => {
  const atlas = { width: 100, height: 50, middle: [179.9, -16], corner: [-179.9, -15.9], roads: [] };
  assert.equal(pointAt(atlas, 0, 50), "[179.70000, -16.10000]");
  assert.equal(pointAt(atlas, 100, 0), "[-179.90000, -15.90000]");
});

test("the nearest road within reach is picked", () => {
  const roads = [{ way: "1", line: [0, 0, 100, 0] }, { way: "2", line: [0, 50, 0, 6, 100, 6] }];
  assert.equal(roadAt(roads, 50, 2, 10)?.way, "1");
  assert.equal(roadAt(roads, 50, 4, 10)?.way, "2");
  assert.equal(roadAt(roads, 120, 0, 10), undefined);
});
