// The list of agents. The game sends only the rows that are in sight.

import { h, part, patch, valueOf } from "./dom.js";
import { game, send } from "./link.js";

const ROW_HEIGHT = 28; // CSS pixels, as in panels.css
const SPARE_ROWS = 8; // above and below those in sight
const MOST_ROWS = 200;

/** @type {{ behaviour?: string, state?: string, faulted?: boolean }} */
let filter = {};

export function askForRows() {
  const list = part("list");
  const skip = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const rows = Math.min(MOST_ROWS, Math.ceil(list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  send({ type: "list", ...filter, skip, rows });
}

/** @param {typeof filter} next */
function setFilter(next) {
  filter = next;
  part("list").scrollTop = 0;
  askForRows();
  showAgents();
}

/**
 * @param {"behaviour" | "state"} what
 * @param {Tally[]} tallies
 * @param {(name: string | undefined) => void} choose
 */
function chooser(what, tallies, choose) {
  const chosen = filter[what];
  const all =
    !chosen || tallies.some(({ name }) => name === chosen) ? tallies : [...tallies, { name: chosen, count: 0 }];
  const properties = {
    id: `${what}-filter`,
    "aria-label": `Filter by ${what}`,
    value: chosen ?? "",
    onchange: (/** @type {Event} */ event) => choose(valueOf(event) || undefined),
  };
  const options = all.map(({ name, count }) => h("option", { value: name }, `${name} (${count.toLocaleString("en")})`));
  return h("select", properties, h("option", { value: "" }, `Any ${what}`), options);
}

/** @param {Roster["rows"][0]} row */
function rowView({ id, behaviour, name, states, colour, faulted }) {
  const properties = {
    ".faulted": faulted,
    "aria-current": String(game.agent ? game.agent.id === id : false),
    "--colour": colour,
    onclick: () => send({ type: "choose", agent: id }),
  };
  return h(
    "button.agent",
    properties,
    h("span.dot"),
    h("span.name", {}, behaviour, " ", h("span.faint", {}, id, name && ` · ${name}`)),
    h("span.state", {}, faulted ? "faulted" : states.join(", ")),
  );
}

/** @param {Status} status */
function heading({ agents, faulted }) {
  const onclick = () => setFilter({ ...filter, faulted: !filter.faulted });
  const toggle = { id: "faulted-filter", "aria-pressed": String(!!filter.faulted), title: "List only these", onclick };
  return [
    h("h2", {}, "Agents"),
    h("span.faint", { id: "agent-count" }, agents.toLocaleString("en")),
    (faulted > 0 || filter.faulted) && h("button.alarm", toggle, `${faulted.toLocaleString("en")} faulted`),
  ];
}

export function showAgents() {
  const { roster, status } = game;
  if (!roster || !status) return;
  patch(part("agents-heading"), heading(status));
  // A list that is open must not change under the pointer.
  if (!CSS.supports("selector(:open)") || !document.querySelector("#filters :open"))
    patch(
      part("filters"),
      chooser("behaviour", roster.behaviours, (behaviour) => setFilter({ behaviour, faulted: filter.faulted })),
      chooser("state", roster.states, (state) => setFilter({ ...filter, state })),
    );
  const rows = part("rows");
  rows.style.height = `${roster.matches * ROW_HEIGHT}px`;
  rows.style.paddingTop = `${Math.min(roster.skip, roster.matches) * ROW_HEIGHT}px`;
  const none = status.agents > 0 ? "No agent matches." : "The world has no agents.";
  patch(rows, roster.matches > 0 ? roster.rows.map(rowView) : h("p.empty", {}, none));
}

export function startAgents() {
  part("list").onscroll = askForRows;
  new ResizeObserver(askForRows).observe(part("list"));
}
