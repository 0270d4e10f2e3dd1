/** @import { Command, Given } from "../city/api.js" */
/** @import { City } from "../city/city.js" */
/** @import { Desk } from "./desk.js" */
import { button, byId, html, showList } from "../dom.js";
import { clock } from "../words.js";
import { describe } from "./describe.js";

/**
 * Returns the label of a command's button, and what that gives. A rewind undoes the commands of its very time too.
 * @param {Given} given
 * @returns {[string, Command]}
 */
export const reversalOf = ({ time_s, command, undone }) =>
  (undone ? ["Give again", command] : ["Undo", { type: "rewind", time_s }]);

/**
 * Lists the commands given, the latest first.
 * @param {City} city
 * @param {Desk | undefined} desk
 */
export function showHistory(city, desk) {
  city.on(["given"], () => {
    byId("no-commands").hidden = city.given.length > 0;
    showList(byId("given"), [...city.given].reverse(), ({ time_s, command, undone }) => {
      const [time, text] = [clock(city.town.startS, time_s), describe(command, city)];
      const what = undone ? html("span", {}, html("s", {}, text), " (undone)") : html("span", {}, text);
      const item = html("li", { class: undone ? "undone" : undefined }, html("time", {}, time), what);
      const [label, given] = reversalOf({ time_s, command, undone });
      const purpose = undone ? `Give again: ${text}` : `Undo by going back to ${time}: ${text}`;
      if (desk) {
        const attributes = { "class": "link command", "aria-label": purpose, "title": purpose };
        item.append(button(label, () => desk.tryGiving(given), attributes));
      }
      return item;
    });
  });
}
