// The panel of the chosen agent: its fault, its stack, its chart, the breakpoints, and messages to it.

import { ChartView } from "./chart.js";
import { field, h, part, patch } from "./dom.js";
import { failureView } from "./failures.js";
import { game, send } from "./link.js";
import { lastPart, placeOf } from "./words.js";

/** What the chart was last scrolled to. */
let followed = "";

/**
 * @param {Agent} agent
 * @param {Chart} chart
 */
function heading(agent, chart) {
  const { policy } = chart.nodes[0];
  return [
    h("h2", { id: "agent-name" }, `${agent.behaviour} ${agent.id}`),
    h("span.tag", {}, policy ? `${chart.kind}, policy ${policy}` : chart.kind),
    !agent.alive && h("span.tag.bad", {}, "despawned"),
    h("span.place", { title: placeOf(chart) }, placeOf(chart)),
  ];
}

/** @param {Agent} agent */
function faultView({ id, fault }) {
  const resume = { title: "Try again with the same code", onclick: () => send({ type: "resume", agent: id }) };
  const advice = h("span.faint", {}, "Saving a fix brings it back.");
  const title = h("header", {}, h("strong", {}, "Faulted"), advice, h("button", resume, "Resume"));
  return fault && h("div.card.bad", { id: "fault" }, title, failureView(fault));
}

/**
 * @param {string} title
 * @param {string[]} names
 * @param {import("./dom.js").Content} more
 */
function pile(title, names, more = false) {
  const items = names.length > 0 ? names.map((name) => h("li", {}, name)) : h("li.none", {}, "empty");
  return h("div.pile", {}, h("h3", {}, title), h("ol", {}, items, more));
}

/** @param {NonNullable<Agent["stack"]>} stack */
function stackView({ depth, actions, goals, history }) {
  const beneath = depth > actions.length && h("li.none", {}, `${depth - actions.length} more`);
  return h(
    "div",
    { id: "stack" },
    pile("Stack, top first", actions.toReversed(), beneath),
    pile("Queued goals", goals),
    pile("Done, last first", history.toReversed()),
  );
}

/** @param {Status["breakpoints"][0]} point */
function breakpointView({ behaviour, path, agent }) {
  const change = (/** @type {object} */ fields) => () => send({ type: "breakpoint", behaviour, path, ...fields });
  const chosen = game.agent && game.agent.behaviour === behaviour ? game.agent.id : undefined;
  const scope = {
    title: "Switch between every agent and the chosen one",
    onclick: change({ on: true, agent: agent ? undefined : chosen }),
  };
  return h(
    "span.break",
    {},
    h("button.plain", scope, agent ? `${behaviour} ${agent}` : `any ${behaviour}`),
    h("span", { title: path }, "enters ", h("strong", {}, lastPart(path))),
    h("button.plain", { "aria-label": `Remove the breakpoint on ${path}`, onclick: change({ on: false }) }, "×"),
  );
}

/** @param {Chart} chart */
function messagesOf(chart) {
  const causes = chart.nodes.flatMap((node) => node.transitions).filter(({ trigger }) => trigger === "on");
  return [...new Set(causes.flatMap(({ cause }) => cause.replace(/^on | if .*/g, "").split(", ")))];
}

/**
 * Brings a new state into sight, unless the chart is being read.
 * @param {Agent} agent
 */
function follow(agent) {
  const situation = JSON.stringify([agent.id, agent.active, Boolean(agent.fault)]);
  if (situation !== followed && !part("chart").matches(":hover"))
    document.querySelector("#fault, #stack, #chart .active.leaf")?.scrollIntoView({ block: "nearest" });
  followed = situation;
}

export function showInspector() {
  const { agent, chart, status } = game;
  const breakpoints = status?.breakpoints ?? [];
  patch(part("breakpoints"), breakpoints.length > 0 && h("h3", {}, "Break when"), breakpoints.map(breakpointView));
  if (!agent || !chart) {
    patch(part("subject"), h("h2", {}, "No agent"));
    return patch(part("chart"), h("p.empty", {}, "Choose an agent in the list, or click one in the game."));
  }
  if (agent.behaviour !== chart.name) return; // the other is on its way
  patch(part("subject"), heading(agent, chart));
  patch(
    part("messages"),
    messagesOf(chart).map((value) => h("option", { value })),
  );
  patch(
    part("chart"),
    h("div", {}, faultView(agent), agent.stack && stackView(agent.stack)),
    new ChartView(chart, agent).view(),
  );
  follow(agent);
}

/**
 * @param {string} text
 * @returns {unknown}
 */
function dataOf(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

export function startInspector() {
  part("send").onsubmit = (event) => {
    event.preventDefault();
    const toAll = event.submitter?.getAttribute("value") === "all";
    if (!toAll && !game.agent) return;
    const agent = !toAll && game.agent ? game.agent.id : undefined;
    send({ type: "send", agent, name: field("message").value.trim(), data: dataOf(field("data").value) });
  };
}
