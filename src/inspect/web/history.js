// The dock's two tabs: the chosen agent's timeline, and the log of reloads and faults.

import { h, part, patch } from "./dom.js";
import { failureView } from "./failures.js";
import { game, send } from "./link.js";
import { counted, lastPart } from "./words.js";

const MOST_NAMES = 12; // of one kind of change

/** @type {"Timeline" | "Log"} */
let tab = "Timeline";

/** @param {Happening} happening */
function happeningView({ tick, times, message, sender, data, from, to, cause, place }) {
  const move = [from && h("span", { ".faint": Boolean(to) }, from), to && h("span.to", {}, to)];
  const detail = [message ? "" : cause, data && `data ${data}`, sender && `from ${sender}`].filter(Boolean).join(" · ");
  return h(
    "div.happening",
    { ".message": Boolean(message) },
    h("span.tick", { title: `${(tick * (game.status?.dt ?? 0)).toFixed(2)} s` }, tick),
    h("span.what", {}, message ? h("span.letter", {}, message) : move, times > 1 && h("span.tag", {}, `×${times}`)),
    h("code", { title: detail }, detail),
    h("span.place", { title: place }, lastPart(place ?? "")),
  );
}

function timelineView() {
  const rows = (game.timeline ?? []).toReversed().map(happeningView);
  return rows.length > 0 ? rows : h("p.empty", {}, "The chosen agent's transitions and messages appear here.");
}

/** @param {Changes} changes */
function changesView({ name, agents, kept, added, removed, moved, variables }) {
  const kinds = {
    kept: kept.map(lastPart),
    added: [...added, ...variables.added.map((each) => `variable ${each}`)],
    moved: moved.map(({ from, to }) => `${from} → ${to}`),
    removed: [...removed, ...variables.removed.map((each) => `variable ${each}`)],
    reset: variables.reset,
  };
  const rows = Object.entries(kinds).map(([kind, names]) => {
    const chips = names.slice(0, MOST_NAMES).map((each) => h("span.chip", {}, each));
    const more = names.length > MOST_NAMES && h("span.faint", {}, `and ${names.length - MOST_NAMES} more`);
    return names.length > 0 && h("div.change", { "data-kind": kind }, h("span.faint", {}, kind), h("div", {}, chips, more));
  });
  return h("div.changes", {}, h("p", {}, h("strong", {}, name), " ", h("span.faint", {}, counted(agents, "agent"))), rows);
}

/** @param {LogEntry} entry */
function titleOf({ kind, files = [], hooks, seed }) {
  return {
    reloaded: ["Reloaded", [files.join(", "), hooks && "the scenario's hooks are swapped"].filter(Boolean).join(" · ")],
    "not reloaded": ["Not reloaded", "The old code plays on."],
    started: ["Started again", seed === undefined ? "" : `seed ${seed}`],
    "not started": ["Not started again", "The game is as it was."],
    over: ["The run is over", "Restart, or save a file, to play it again."],
  }[kind];
}

/** @param {LogEntry} entry */
export const hasFailed = ({ kind }) => kind.startsWith("not ");

/**
 * @param {LogEntry} entry
 * @param {import("./dom.js").Content} corner
 */
export function entryView(entry, corner) {
  const [title, remark] = titleOf(entry);
  return h(
    "div.card",
    { key: entry.serial, ".bad": hasFailed(entry), ".good": entry.kind === "reloaded" },
    h("header", {}, h("strong", {}, title), h("span.faint", {}, remark), corner),
    entry.changes?.map(changesView),
    entry.message && failureView(entry),
  );
}

/** @param {Roster["faults"][0]} fault */
export function faultsView({ cause, agent, name, count }) {
  const who = count > 1 ? `${name} and ${counted(count - 1, "other")}` : name;
  const show = h("button", { onclick: () => send({ type: "choose", agent }) }, "Show");
  const title = h("header", {}, h("strong", {}, "Faulted"), h("span.faint", {}, who), show);
  return h("div.card.bad", {}, title, failureView({ message: cause }));
}

function logView() {
  const entries = (game.log ?? []).toReversed().map((entry) => entryView(entry, h("span.tick", {}, `tick ${entry.tick}`)));
  const cards = [...(game.roster?.faults ?? []).map(faultsView), ...entries];
  return cards.length > 0 ? cards : h("p.empty", {}, "Save a behaviour's file, and what the reload did appears here.");
}

/** @param {typeof tab} name */
function tabView(name) {
  const onclick = () => {
    tab = name;
    showHistory();
    part("history").scrollTop = 0;
  };
  const count = name === "Log" && (game.log?.length ?? 0) + (game.roster?.faults.length ?? 0);
  const badge = count ? h("span.tag", {}, count) : undefined;
  return h("button.tab", { role: "tab", "aria-selected": String(tab === name), onclick }, name, badge);
}

export function showHistory() {
  patch(part("tabs"), tabView("Timeline"), tabView("Log"));
  patch(part("history"), tab === "Timeline" ? timelineView() : logView());
}
