import assert from "node:assert/strict";
import test from "node:test";
import { axesFor } from "../live/panels/curve.js";
import { describe } from "../live/panels/describe.js";
import { commandOf, FORMS, inFormsWords } from "../live/panels/forms.js";
import { reversalOf } from "../live/panels/history.js";
import { roadProfile, vehicleProfile } from "../live/panels/profiles.js";
import { clock, duration, percent } from "../live/words.js";
import { makeCity, picture } from "./fixture.js";

const corners = [[0, 0], [1, 0], [1.123456789, 1]];

test("a form sends what was filled in and applies, and keeps a name as text", () => {
  const values = { kind: "Collapse", name: "12", depth: "0.5m", debris: "Clear", in: " 20m ", lasts: "", warning: "0" };
  assert.deepEqual(commandOf(FORMS.hazard, values, corners), {
    type: "start-hazard", area: { polygon: [[0, 0], [1, 0], [1.123457, 1]] },
    kind: "collapse", name: "12", debris: false, in: "20m", warning: 0,
  });
  assert.deepEqual(commandOf(FORMS.vehicles, { kind: "Bus", count: "3", work: "1h" }, [[5, 52]]),
    { type: "add-vehicles", base: [5, 52], kind: "bus", count: 3 });
});

test("a form with nothing marked says what to mark", () => {
  assert.throws(() => commandOf(FORMS.zone, {}, corners.slice(1)), /three corners/);
  assert.throws(() => commandOf(FORMS.shelter, {}, []), /Mark the place/);
  assert.equal(commandOf(FORMS.zone, {}, "everywhere").area, "everywhere");
});

test("a refusal names a field by its label", () => {
  assert.equal(inFormsWords(FORMS.hazard, "start-hazard.in: expected a time"), "Strikes in: expected a time");
});

test("a road offers what can be done to it, and counts the cars on it alone", () => {
  const city = makeCity({ plan: { roads: [{ state: "closed-to-cars", from_s: 0, until_s: null, streets: [3] }] } });
  const movers = [[0, 1, 20_020], [0, 2, 20_200], [1, 3, 20_000]].flatMap((mover) => [...mover, 5000, 0, 1]);
  city.see(picture(0, { movers }), true, 0);
  const labels = ({ actions }) => actions.map(({ label }) => label).join(", ");
  const bridge = roadProfile(city, 3, [3], false);
  assert.equal(bridge.summary, "Closed to cars.");
  assert.equal(Object.fromEntries(bridge.facts)["Cars shown on it"], "1");
  assert.equal(labels(bridge), "Close, Close to cars, Reopen, Contraflow north, Contraflow south");
  assert.deepEqual(bridge.actions.at(-1).command, { type: "contraflow", way: 13, direction: "backward" });
  assert.equal(labels(roadProfile(city, 2, [2], false)), "Close");
  assert.deepEqual(roadProfile(city, 0, [0, 1], true).actions[0].command,
    { type: "close-road", street: "Rue de l'Église" });
});

test("commands are told by the names of their roads", () => {
  const city = makeCity();
  assert.equal(describe({ type: "close-road", way: [10, 11, 12], to: ["car"] }, city),
    "Close Rue de l'Église, way 12 to cars");
  assert.equal(describe({ type: "add-vehicles", kind: "bus", count: 2 }, city), "Add 2 buses");
  assert.equal(describe({ type: "order", area: "everywhere", action: "stay-indoors" }, city),
    "Order everyone to stay indoors");
});

test("an order that is brought forward is told as its zone's own", () => {
  const zones = [{ name: "Hill", action: "stay-indoors", polygons: [] }, { name: "Quay", polygons: [] }];
  const told = (zone) => describe({ type: "order", zone }, makeCity({ plan: { zones } }));
  assert.deepEqual(["Hill", "Quay"].map(told), ["Order Hill to stay indoors", "Order Quay out"]);
});

test("an undo goes back no further than its command", () => {
  const given = { time_s: 300.5859375, command: { type: "order" }, undone: false };
  assert.deepEqual(reversalOf(given), ["Undo", { type: "rewind", time_s: 300.5859375 }]);
  assert.deepEqual(reversalOf({ ...given, undone: true }), ["Give again", given.command]);
});

test("a wreck has a card, but no place and nothing to be done to it", () => {
  const wreck = { id: 0, name: "bus 1", seats: 20, doing: "wrecked", people: 0, riders: [] };
  const { summary, at, actions } = vehicleProfile(makeCity(), wreck);
  assert.deepEqual([summary, at, actions], ["Wrecked.", undefined, []]);
});

test("100% means everyone, and the clock names the day once it has come round", () => {
  assert.deepEqual([0, 1, 500, 999, 1000].map((n) => percent(n, 1000)), ["0%", "<1%", "50%", ">99%", "100%"]);
  assert.deepEqual([59, 3600, 3719].map(duration), ["0 min", "1 h", "1 h 1 min"]);
  assert.deepEqual([6 * 3600, 30 * 3600].map((timeS) => clock(19 * 3600, timeS)), ["01:00", "01:00, day 3"]);
});

test("the curve's axes cover its data with a few ticks", () => {
  for (const [lastS, most] of [[0, 0], [60, 7], [3601, 24_418], [7 * 86_400, 1_300_000]]) {
    const { times, counts } = axesFor(lastS, most);
    assert.ok(times.at(-1) >= lastS && counts.at(-1) >= most && counts.every(Number.isInteger));
    for (const ticks of [times, counts]) assert.ok(ticks.length >= 3 && ticks.length <= 5, String(ticks));
  }
});
