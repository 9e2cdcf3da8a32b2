// Reloads, restarts, saves and faults, as cards.

import { h } from "./dom.js";
import { failureView } from "./failures.js";
import { game, send } from "./link.js";
import { counted, lastPart, tidied } from "./words.js";

const MOST_NAMES = 12; // of one kind of change

/**
 * @typedef {object} News
 * @property {"good" | "bad" | "stop" | "plain"} tone
 * @property {string} title
 * @property {string} remark
 * @property {string} [brief] in place of the remark, where there is no room for the details
 * @property {import("./dom.js").Content} [details]
 * @property {import("./dom.js").Content} [corner]
 */

/** @param {News} news */
export function cardView({ tone, title, remark, details, corner }) {
  const header = h("header", {}, h("strong", {}, title), h("span.faint", { title: remark }, remark), corner);
  return h(`div.card.${tone}`, {}, header, details);
}

/** @param {Changes} changes */
function namesByKind({ added, removed, moved, variables }) {
  const kinds = {
    added: [...added, ...variables.added.map((name) => `variable ${name}`)],
    moved: moved.map(({ from, to }) => `${from} → ${to}`),
    removed: [...removed, ...variables.removed.map((name) => `variable ${name}`)],
    reset: variables.reset,
  };
  return Object.entries(kinds).filter(([, names]) => names.length > 0);
}

/** @param {[string, string[]]} change */
function changeView([kind, names]) {
  const chips = names.slice(0, MOST_NAMES).map((name) => h("span.chip", {}, name));
  const more = names.length > MOST_NAMES && h("span.faint", {}, `and ${names.length - MOST_NAMES} more`);
  return h("div.change", { "data-kind": kind }, h("span.faint", {}, kind), h("div", {}, chips, more));
}

/** @param {Changes} changes */
function changesView(changes) {
  const kinds = namesByKind(changes);
  const remark = counted(changes.agents, "agent") + (kinds.length > 0 ? "" : ", every state and variable kept");
  const kept = kinds.length > 0 && changes.kept.length > 0 && changeView(["kept", changes.kept.map(lastPart)]);
  const title = h("p", {}, h("strong", {}, changes.name), " ", h("span.faint", {}, remark));
  return h("div.changes", {}, title, kinds.map(changeView), kept);
}

/**
 * @param {LogEntry} entry
 * @returns {News}
 */
function reloadNews({ files = [], hooks, changes = [] }) {
  const remark = [...files, ...(hooks ? ["the scenario's hooks are swapped"] : [])].join(" · ");
  const kinds = changes.flatMap(namesByKind).map(([kind, names]) => `${kind} ${names.map(lastPart).join(", ")}`);
  return {
    tone: "good",
    title: "Reloaded",
    remark,
    brief: [remark, ...kinds].join(" · "),
    details: changes.map(changesView),
  };
}

/**
 * @param {string} title
 * @param {string} remark
 * @param {Failure} failure
 * @returns {News}
 */
function failureNews(title, remark, failure) {
  return {
    tone: "bad",
    title,
    remark,
    brief: tidied(failure.message ?? "").split("\n")[0],
    details: failureView(failure),
  };
}

/**
 * @param {LogEntry} entry
 * @returns {News}
 */
export function newsOf(entry) {
  switch (entry.kind) {
    case "reloaded":
      return reloadNews(entry);
    case "not reloaded":
      return failureNews("Not reloaded", "The old code plays on.", entry);
    case "not started":
      return failureNews("Not started again", "The game is as it was.", entry);
    case "not rewound":
      return failureNews("Not rewound", "The game is as it was.", entry);
    case "not saved":
      return failureNews("Not saved", "The last file is as it was.", entry);
    case "not recorded":
      return failureNews("The recording has stopped", "The game plays on.", entry);
    case "differs":
      return failureNews("The past came out differently", "The game plays on.", entry);
    case "saved":
      return { tone: "good", title: "Saved", remark: entry.files?.[0] ?? "in memory" };
    case "loaded":
      return { tone: "plain", title: "Loaded", remark: "The run starts from the save." };
    case "started":
      return { tone: "plain", title: "Started again", remark: entry.seed === undefined ? "" : `seed ${entry.seed}` };
    case "over": {
      const details = h("pre.problem", {}, entry.message);
      return { tone: "plain", title: "The run is over", remark: "Rewind, restart, or save a file.", details };
    }
  }
}

/**
 * The game's own hooks that have raised, and then the agents' faults, one for each cause.
 * @returns {News[]}
 */
export function faultNews() {
  const hooks = game.status?.broken.map((hook) => failureNews(`The game's ${hook.hook} failed`, "Save a fix.", hook));
  const agents = game.roster?.faults.map(({ cause, agent, name, count }) => ({
    ...failureNews("Faulted", count > 1 ? `${name} and ${counted(count - 1, "other")}` : name, { message: cause }),
    corner: h("button", { title: "Choose this agent", onclick: () => send({ type: "choose", agent }) }, "Show"),
  }));
  return [...(hooks ?? []), ...(agents ?? [])];
}

export function logView() {
  const entries = game.log?.map((entry) => ({ ...newsOf(entry), corner: h("span.tick", {}, `tick ${entry.tick}`) }));
  /** @type {News[]} */
  const news = (entries ?? []).toReversed();
  news.splice(news[0]?.tone === "bad" ? 1 : 0, 0, ...faultNews()); // a file that does not load is to be mended first
  const cards = news.map(cardView);
  return cards.length > 0 ? cards : h("p.empty", {}, "Save a behaviour's file, and what the reload did appears here.");
}
