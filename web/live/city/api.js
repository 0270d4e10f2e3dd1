// The server's HTTP API. internal/server/openapi.yaml describes each of these types.

/**
 * @typedef {number[]} Point Longitude and latitude.
 * @typedef {number[]} Box West, south, east and north.
 * @typedef {Point[][]} Polygon
 * @typedef {{from_s: number, until_s: number | null}} Span
 * @typedef {{type: string} & Record<string, any>} Command
 * @typedef {{time_s: number, command: Command, undone: boolean}} Given
 * @typedef {{time_s: number, from_s?: number, notes: string[], undone: Given[], status: Status}} Receipt
 * @typedef {Record<"total" | "evacuees" | "waiting" | "moving" | "safe" | "trapped" | "casualties", number>} People
 * @typedef {Record<Exclude<keyof People, "total"> | "time_s", number[]>} Curve
 * @typedef {{time_s: number, paused: boolean, speed: number, achieved_speed: number, behind: boolean,
 *   seeking: boolean, over: boolean, timed_out: boolean, revision: number, problem?: string, people: People}} Status
 * @typedef {{name: string, start_s: number, duration_s: number, bounds: Box, focus: Box,
 *   ways: {id: number[], name: string[], rank: number[], flags: number[]},
 *   streets: {way: number[], lines: {lengths: number[], points: number[]}}, buildings: {points: number[]}}} MapData
 * @typedef {{width: number, height: number, middle: Point, corner: Point, svg: string, style: string,
 *   water: Polygon[], rivers: Point[][], credit: string}} Ground
 * @typedef {{name: string, action: string, order_s: number | null, residents: number, polygons: Polygon[]}} Zone
 * @typedef {{id: number, name: string, at: Point, capacity: number | null, lost_s: number | null}} SafePlace
 * @typedef {Span & {state: string, streets: number[]}} RoadChange
 * @typedef {{revision: number, zones: Zone[], hazards: (Span & {name: string, kind: string, polygons: Polygon[]})[],
 *   roads: RoadChange[], exits: SafePlace[], shelters: SafePlace[],
 *   fleet: {id: number, name: string, kind: string, base: Point}[]}} Plan
 * @typedef {{id: number, status: string, explanation: string, place: string, at: Point, home: number, party: number,
 *   zone?: string, street?: string, vehicle?: number, destination?: string, leaves_s?: number, safe_s?: number}} Person
 * @typedef {{id: number, name: string, seats: number, doing: string, at?: Point, people: number,
 *   riders: number[]}} Vehicle A wreck is nowhere.
 * @typedef {{id: number, name?: string, use: string, at: Point, street?: string, zone?: string, danger: number,
 *   residents: number, people: number, occupants: number[], reached_s?: number, falls_s?: number}} Building
 * @typedef {{id: number, bounds: Box, started: boolean, resident: boolean, people: number, worker: string}} Cell
 * @typedef {{bbox?: Box, limit?: number, person?: number, vehicle?: number}} View
 * @typedef {{status: Status, arrived: number[], streets: number[], buildings: number[], movers: number[],
 *   movers_in_view: number, person?: Person, vehicle?: Vehicle}} Picture
 */

export const API = "api/v1/";

/**
 * Makes a request. What it throws has a message fit to show.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(API + path, options).catch(() => {
    const doubt = options?.method === "POST" ? " See the list of commands before you give this one again." : "";
    throw new Error(`The server did not answer.${doubt}`);
  });
  // The server then shows its form for a token in the page's place.
  if (response.status === 401) location.reload();
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered ${response.status}.`);
}

/** @param {string} path */
export const get = async (path) => (await request(path)).json();

/**
 * @param {Command} command
 * @returns {Promise<Receipt>}
 */
export async function post(command) {
  const headers = { "Content-Type": "application/json" };
  return (await request("commands", { method: "POST", headers, body: JSON.stringify(command) })).json();
}
