/** @import { Command } from "../city/api.js" */
/** @import { City } from "../city/city.js" */
import { post } from "../city/api.js";
import { clock } from "../words.js";
import { describe } from "./describe.js";
import { notify } from "./notices.js";

/** The clock shows what these did. */
const SILENT = ["pause", "resume", "speed", "step"];

/** Gives the leader's commands, and tells what the server made of them. */
export class Desk {
  /** @param {City} city */
  constructor(city) {
    this.city = city;
  }

  /**
   * Throws if the command is refused.
   * @param {Command} command
   */
  async give(command) {
    const { town } = this.city;
    const { notes, status } = await post(command);
    if (SILENT.includes(command.type)) return;
    const now = clock(town.startS, status.time_s);
    if (command.type === "save") notify(`Saved at ${now}`, notes);
    else notify(command.type === "rewind" ? `Back at ${now}` : describe(command, this.city), notes);
  }

  /** @param {Command} command */
  tryGiving(command) {
    this.give(command).catch((error) => notify("Not done", [error.message], true));
  }
}
