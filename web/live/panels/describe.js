/** @import { Command } from "../city/api.js" */
/** @import { City } from "../city/city.js" */
/** @import { Town } from "../city/town.js" */
import { plural } from "../words.js";

/**
 * @param {Command} command
 * @param {Town} town
 */
function roadsOf({ way, street }, town) {
  if (street !== undefined) return street;
  if (way === undefined) return "the roads of an area";
  const names = [way].flat().map((id) => town.ways.name[town.ways.id.indexOf(Number(id))] || `way ${id}`);
  return [...new Set(names)].join(", ");
}

/**
 * Says in a few words what a command does.
 * @param {Command} command
 * @param {City} city
 */
export function describe(command, { town, plan }) {
  const named = command.name === undefined ? "" : `: ${command.name}`;
  switch (command.type) {
    case "order": {
      const zone = command.zone ?? command.name ?? (command.area === "everywhere" ? "everyone" : "a zone");
      const { action } = plan.zones.find(({ name }) => name === command.zone) ?? command;
      return `Order ${zone} ${action === "stay-indoors" ? "to stay indoors" : "out"}`;
    }
    case "close-road": {
      const modes = [command.to ?? []].flat();
      const to = modes.length === 1 ? ` to ${modes[0] === "car" ? "cars" : "walkers"}` : "";
      return `Close ${roadsOf(command, town)}${to}`;
    }
    case "reopen-road":
      return `Reopen ${roadsOf(command, town)}`;
    case "contraflow":
      return `Contraflow on ${roadsOf(command, town)}`;
    case "open-shelter":
      return `Open a shelter${named}`;
    case "add-vehicles": {
      const kind = String(command.kind).replace("-", " ");
      return `Add ${plural(Number(command.count ?? 1), kind, kind === "bus" ? "buses" : `${kind}s`)}`;
    }
    case "start-hazard":
      return `Start a ${command.kind}${command.in === undefined ? "" : ` in ${command.in}`}${named}`;
    case "destroy-building":
      return "Destroy a building";
    case "destroy-vehicle":
      return command.person === undefined ? "Destroy a vehicle" : `Destroy person ${command.person}'s vehicle`;
    default:
      return command.type;
  }
}
