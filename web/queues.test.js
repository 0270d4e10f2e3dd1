import assert from "node:assert/strict";
import test from "node:test";
import { decodeQueues, strikesAt } from "./queues.js";

// TestQueuesAreSpelledAsTheScriptReadsThem, in Go, writes the same text.
test("queues are read as the map writes them", () => {
  const roads = Array.from({ length: 40 }, (_, i) => `m${i} 0 1 1`);
  assert.deepEqual(decodeQueues(roads, "AAxD"), ["M0 0m0 0 1 1M0 0m1 0 1 1", "", "M0 0m39 0 1 1"]);
});

test("a hazard is shown from its first moment until it ends", () => {
  const shown = [8, 9, 10, 11].map((number) => strikesAt({ from: "9", until: "11" }, number));
  assert.deepEqual(shown, [false, true, true, false]);
});
