// The dock's two tabs: the chosen agent's timeline, and the log of reloads and faults.

import { h, part, patch } from "./dom.js";
import { game } from "./link.js";
import { faultNews, logView } from "./log.js";
import { lastPart } from "./words.js";

/** @typedef {"Timeline" | "Log"} Tab */

/** @type {Tab} */
let tab = "Timeline";
/** Whether it was news, and not a click, that turned to the log. */
let lent = false;

/**
 * @param {Happening} happening
 * @param {Happening | undefined} before
 */
function happeningView({ tick, times, message, sender, data, from, to, cause, place }, before) {
  if (!message && before?.message && before.tick === tick && before.data === data) data = sender = undefined; // just said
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
  const rows = (game.timeline ?? []).map((happening, i, all) => happeningView(happening, all[i - 1])).reverse();
  return rows.length > 0
    ? rows
    : h("p.empty", {}, "The chosen agent's transitions and messages appear here, from now on.");
}

/** @param {Tab} name */
function turnTo(name) {
  tab = name;
  showHistory();
  part("history").scrollTop = 0;
}

/**
 * Shows the log while it has news. Afterwards the timeline comes back, unless the log is being read.
 * @param {boolean} hasNews
 */
export function lendToLog(hasNews) {
  if (hasNews) {
    lent ||= tab !== "Log";
    turnTo("Log");
  } else if (lent && !part("history").matches(":hover")) {
    lent = false;
    turnTo("Timeline");
  }
}

/** @param {Tab} name */
function tabView(name) {
  const onclick = () => {
    lent = false;
    turnTo(name);
  };
  const count = name === "Log" && (game.log?.length ?? 0) + faultNews().length;
  const badge = count ? h("span.tag", {}, count) : undefined;
  return h("button.tab", { role: "tab", "aria-selected": String(tab === name), onclick }, name, badge);
}

export function showHistory() {
  patch(part("tabs"), tabView("Timeline"), tabView("Log"));
  patch(part("history"), tab === "Timeline" ? timelineView() : logView());
}
