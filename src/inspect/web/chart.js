// The chosen agent's behaviour as nested boxes: states, actions or rules, with the active ones lit.

import { causeView, timerView } from "./conditions.js";
import { h } from "./dom.js";
import { game, send } from "./link.js";
import { counted, lastPart, placeOf } from "./words.js";

const MOST_SIBLINGS = 150; // beyond so many, only the active ones are shown
const TAGGED_KINDS = new Set(["parallel", "final", "history"]);
const EXPLAINED_VERDICTS = new Set(["outranked", "tied", "cooling", "spent"]);

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} keyOf
 */
function grouped(items, keyOf) {
  /** @type {Map<unknown, T[]>} */
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item))?.push(item);
  }
  return groups;
}

/**
 * Marks the boxes that a transition leads to.
 * @param {string[]} paths
 */
function pointAt(paths) {
  for (const box of document.querySelectorAll("#chart .node"))
    box.classList.toggle("target", paths.includes(box.getAttribute("data-path") ?? ""));
}

/** @param {Chart["findings"][0]} finding */
function findingView(finding) {
  return h(
    "p.finding",
    {},
    finding.message,
    " ",
    h("span.place", { title: placeOf(finding) }, lastPart(placeOf(finding))),
  );
}

/** @param {ChartNode} node */
function tagsOf(node) {
  return [
    TAGGED_KINDS.has(node.kind) && node.kind,
    node.policy && `policy ${node.policy}`,
    node.priority && `priority ${node.priority}`,
    node.once && "once",
    node.commit && "commit",
  ].flatMap((tag) => (tag ? h("span.tag", {}, tag) : []));
}

/** @param {ChartNode} node */
function effectsOf({ hooks, drift }) {
  const sign = (/** @type {number | string} */ rate) => (String(rate).startsWith("-") ? "" : "+");
  return [...Object.entries(drift).map(([name, rate]) => `${name} ${sign(rate)}${rate}/s`), ...hooks].join(" · ");
}

export class ChartView {
  /**
   * @param {Chart} chart
   * @param {Agent} agent
   */
  constructor(chart, agent) {
    const breakpoints = game.status?.breakpoints ?? [];
    const lastLoad = game.log?.findLast(({ kind }) => kind === "reloaded" || kind === "started");
    const changes = lastLoad?.changes?.find(({ name }) => name === chart.name);
    this.chart = chart;
    this.agent = agent;
    this.latest = game.timeline?.findLast(({ message }) => !message);
    this.added = new Set(changes?.added);
    this.moved = new Set(changes?.moved.map(({ to }) => to));
    this.active = new Set(agent.active);
    this.breaks = new Set(breakpoints.filter((point) => point.behaviour === chart.name).map((point) => point.path));
    this.children = grouped(chart.nodes, (node) => node.parent && chart.nodes[node.parent - 1]);
    this.waits = grouped(agent.waits, (wait) => wait.path);
    const paths = new Set(chart.nodes.map((node) => node.path));
    this.findings = grouped(chart.findings, ({ path }) => (path && paths.has(path) ? path : chart.nodes[0].path));
  }

  /**
   * @param {ChartNode} node
   * @param {Transition} transition
   */
  transition(node, transition) {
    const { cause, line, to } = transition;
    const twins = node.transitions.filter((other) => other.cause === cause && other.line === line);
    const waits = this.waits.get(node.path)?.filter((wait) => wait.cause === cause && wait.line === line);
    const wait = waits?.[twins.indexOf(transition)];
    const isLatest = this.latest?.cause === cause && this.latest.place === placeOf(transition);
    const properties = {
      ".waiting": Boolean(wait),
      ".taken": isLatest && this.latest?.path === node.path,
      title: [wait?.why, placeOf(transition)].filter(Boolean).join("\n"),
      onmouseenter: () => pointAt(to),
      onmouseleave: () => pointAt([]),
    };
    const targets = to.length > 0 ? h("span.to", {}, to.map(lastPart).join(", ")) : h("span.place", {}, "action");
    return h("div.transition", properties, causeView(cause, wait?.clauses), timerView(wait), targets);
  }

  /** @param {ChartNode} node */
  rule(node) {
    const wait = this.waits.get(node.path)?.find(({ kind }) => kind === "rule");
    const cause = causeView(node.when ? `when ${node.when}` : "always", wait?.clauses);
    const why =
      wait && EXPLAINED_VERDICTS.has(wait.verdict) && h("span.verdict", {}, timerView(wait) ? "cooling" : wait.why);
    return h("div.transition", { ".waiting": Boolean(wait), title: wait?.why }, cause, why, timerView(wait));
  }

  /**
   * It keeps its row between two waits, so that the chart stays still.
   * @param {ChartNode} node an active one that has a `run`
   */
  run(node) {
    const wait = this.waits.get(node.path)?.find(({ kind }) => kind === "run");
    const cause = causeView(`run ${wait?.cause ?? ""}`, wait?.clauses);
    return h("div.transition.run", { ".waiting": Boolean(wait), title: wait?.why }, cause, timerView(wait));
  }

  /** @param {ChartNode} node */
  head(node) {
    const on = this.breaks.has(node.path);
    const toggle = {
      "aria-pressed": String(on),
      "aria-label": `Break when ${node.name} is entered`,
      title: `Break when ${node.name} is entered`,
      disabled: node.kind === "history",
      onclick: () => send({ type: "breakpoint", behaviour: this.chart.name, path: node.path, on: !on }),
    };
    const isCovered = !this.active.has(node.path) && node.parent === 1 && this.agent.stack?.actions.includes(node.name);
    return h(
      "div.head",
      {},
      h("button.breakpoint", toggle),
      h("span.name", { title: placeOf(node) }, node.name),
      node.initial && this.chart.nodes[(node.parent ?? 1) - 1].kind !== "parallel" && h("span.tag", {}, "initial"),
      isCovered && h("span.tag", {}, "covered"),
      tagsOf(node),
      this.added.has(node.path) && h("span.tag.good", { title: "By the last reload" }, "added"),
      this.moved.has(node.path) && h("span.tag.good", { title: "By the last reload" }, "moved"),
      h("span.effects", { title: effectsOf(node) }, effectsOf(node)),
    );
  }

  /**
   * @param {ChartNode} node
   * @returns {import("./dom.js").Content}
   */
  inside(node) {
    const all = this.children.get(node) ?? [];
    const shown = all.filter((child, i) => i < MOST_SIBLINGS || this.active.has(child.path));
    const hidden = all.length - shown.length;
    return [
      this.findings.get(node.path)?.map(findingView),
      node.kind === "rule" && this.rule(node),
      node.hooks.includes("run") && (this.active.has(node.path) || !node.parent) && this.run(node),
      node.transitions.map((transition) => this.transition(node, transition)),
      all.length > 0 &&
        h(
          "div.children",
          {},
          shown.map((child) => this.box(child)),
        ),
      hidden > 0 && h("p.empty", {}, counted(hidden, `more inactive ${all[0].kind}`)),
    ];
  }

  /** @param {ChartNode} node */
  box(node) {
    const isActive = this.active.has(node.path);
    const properties = {
      "data-path": node.path,
      "data-kind": node.kind,
      "aria-current": String(isActive),
      ".active": isActive,
      ".leaf": !this.children.has(node),
    };
    return h("div.node", properties, this.head(node), this.inside(node));
  }

  view() {
    const [root] = this.chart.nodes;
    return h("div.root", { ".faulted": Boolean(this.agent.fault) }, this.inside(root));
  }
}
