// What the card says of each kind of thing, and what can be done to it.

/** @import { Building, Command, Person, Point, Vehicle } from "../city/api.js" */
/** @import { City } from "../city/city.js" */
/** @import { Thing } from "../city/things.js" */
/** @import { Form } from "./forms.js" */
import { boxAround, distanceToLineM, grow, halfway, headingOf, holds } from "../city/geometry.js";
import { labelPoint, orderOf } from "../map/marks.js";
import { capital, clock, compass, count, people } from "../words.js";
import { destruction } from "./forms.js";

/** Cars are drawn in their lane, a little off the middle of the road. */
const ROAD_HALF_WIDTH_M = 6;
const MOST_LINKS = 8;
const TRAFFIC = ["Empty", "Flowing", "Slow", "Jammed", "At a standstill"];
const DANGERS = [
  "In no danger.", "Told to stay indoors.", "To be left, with people still inside.", "People wait here for a vehicle.",
  "People are trapped here, or a hazard has reached them.", "In danger, and empty.", "Destroyed.",
];

/**
 * @typedef {{label: string, command?: Command, form?: Form}} Action
 * @typedef {object} Profile
 * @property {string} title
 * @property {string} [summary]
 * @property {[string, string | undefined][]} facts Those with no value are left out.
 * @property {Thing[]} [links]
 * @property {Action[]} [actions]
 * @property {Point} [at]
 */

/** @type {(city: City, timeS: number | null | undefined) => string | undefined} */
const when = ({ town }, timeS) => (typeof timeS === "number" ? clock(town.startS, timeS) : undefined);
/** @type {(ids: number[]) => Thing[]} */
const personLinks = (ids) => ids.slice(0, MOST_LINKS).map((id) => ({ kind: "person", id, name: `Person ${id}` }));

/**
 * @param {City} city
 * @param {number} street The one that was picked.
 * @param {number[]} streets Those of its way, or of every way with its name.
 * @param {boolean} isWhole
 * @returns {Profile}
 */
export function roadProfile(city, street, streets, isWhole) {
  const { town } = city;
  const way = town.wayOf[street];
  const own = new Set(streets);
  const lines = streets.map((each) => town.lineOf(each));
  const box = grow(boxAround(lines.flat()), ROAD_HALF_WIDTH_M);
  const cars = city.movers.all.filter(({ kind, to }) =>
    kind === "car" && holds(box, to) && lines.some((line) => distanceToLineM(line, to) <= ROAD_HALF_WIDTH_M));
  const line = town.lineOf(street);
  const heading = headingOf(line[0], line[line.length - 1]);
  const [forward, backward] = [compass(heading), compass(heading + 180)];
  /** @type {Record<string, string>} */
  const states = {
    "closed": "Closed.", "closed-to-cars": "Closed to cars.", "closed-to-walkers": "Closed to walkers.",
    "contraflow-forward": `All lanes run ${forward}.`, "contraflow-backward": `All lanes run ${backward}.`,
  };
  const changes = city.roadChanges().filter((change) => change.streets.some((each) => own.has(each)));
  const here = changes.filter((change) => change.streets.includes(street)).map(({ state }) => states[state]);

  const roads = isWhole ? { street: town.ways.name[way] } : { way: town.ways.id[way] };
  /** @type {Action[]} */
  const actions = [{ label: "Close", command: { type: "close-road", ...roads } }];
  if (town.takesCars(way)) {
    actions.push({ label: "Close to cars", command: { type: "close-road", ...roads, to: ["car"] } });
  }
  if (changes.length) actions.push({ label: "Reopen", command: { type: "reopen-road", ...roads } });
  // The ways of one name need not run the same way, so a direction holds for one alone.
  if (town.takesCars(way) && !isWhole) {
    for (const [direction, name] of [["forward", forward], ["backward", backward]]) {
      actions.push({ label: `Contraflow ${name}`, command: { type: "contraflow", ...roads, direction } });
    }
  }
  return {
    title: town.nameOf(way), at: halfway(line).at, actions,
    summary: [...new Set(here)].join(" ") || (changes.length ? "Open here, but changed further along." : "Open."),
    facts: [
      ["Traffic", TRAFFIC[streets.reduce((worst, each) => Math.max(worst, city.levels[each]), 0)]],
      ["Cars shown on it", count(cars.length)],
      ["Way", isWhole ? undefined : String(town.ways.id[way])],
    ],
  };
}

/**
 * @param {City} city
 * @param {Person} person
 * @returns {Profile}
 */
export function personProfile(city, person) {
  const { id, place, vehicle } = person;
  /** @type {Thing[]} */
  const links = [{ kind: "building", id: person.home, name: "Their home" }];
  if (vehicle !== undefined) links.push({ kind: "vehicle", id: vehicle, name: "Their vehicle" });
  const form = destruction(`Destroy person ${id}'s car`, { type: "destroy-vehicle", person: id });
  return {
    title: `Person ${id}`, summary: person.explanation, at: city.town.place(person.at), links,
    actions: place === "car" ? [{ label: "Destroy the car…", form }] : [],
    facts: [
      ["Status", capital(person.status)], ["Party", people(person.party)], ["Street", person.street],
      ["Zone", person.zone], ["Ready at", when(city, person.leaves_s)], ["Reached", person.destination],
      ["Safe at", when(city, person.safe_s)],
    ],
  };
}

/**
 * @param {City} city
 * @param {Vehicle} vehicle
 * @returns {Profile}
 */
export function vehicleProfile(city, { id, name, doing, at, seats, people: aboard, riders }) {
  const form = destruction(`Destroy ${name}`, { type: "destroy-vehicle", vehicle: id });
  return {
    title: capital(name), summary: `${capital(doing)}.`, at: at && city.town.place(at), links: personLinks(riders),
    facts: [["On board", seats ? `${count(aboard)} of ${count(seats)}` : undefined]],
    actions: at ? [{ label: "Destroy…", form }] : [],
  };
}

/**
 * @param {City} city
 * @param {Building} building
 * @returns {Profile}
 */
export function buildingProfile(city, building) {
  const title = building.name || capital(building.use);
  const command = { type: "destroy-building", at: building.at };
  const form = destruction(`Destroy ${building.name || "this building"}`, command);
  const isStanding = DANGERS[building.danger] !== "Destroyed.";
  return {
    title, summary: DANGERS[building.danger], at: city.town.place(building.at), links: personLinks(building.occupants),
    actions: isStanding ? [{ label: "Destroy…", form }] : [],
    facts: [
      ["Inside", people(building.people)], ["Residents", count(building.residents)], ["Street", building.street],
      ["Zone", building.zone], ["Hazard comes", when(city, building.reached_s)],
      ["Falls", when(city, building.falls_s)],
    ],
  };
}

/**
 * @param {City} city
 * @param {number} id
 * @returns {Profile | undefined}
 */
export function placeProfile(city, id) {
  const shelter = city.plan.shelters.find((each) => each.id === id);
  const place = shelter ?? city.plan.exits.find((each) => each.id === id);
  return place && {
    title: place.name, summary: shelter ? "A shelter." : "An exit.", at: place.at,
    facts: [
      ["Arrived", people(city.arrived[id] ?? 0)],
      ["Places", place.capacity === null ? undefined : count(place.capacity)],
      ["Lost at", when(city, place.lost_s)],
    ],
  };
}

/**
 * @param {City} city
 * @param {number} id
 * @returns {Profile | undefined}
 */
export function zoneProfile(city, id) {
  const zone = city.plan.zones[id];
  return zone && {
    title: zone.name, summary: `${capital(orderOf(city, zone))}.`, at: labelPoint(zone.polygons),
    facts: [["Residents", count(zone.residents)], ["Order", when(city, zone.order_s)]],
    actions: city.isOrdered(zone) ? [] : [{ label: "Give the order now", command: { type: "order", zone: zone.name } }],
  };
}
