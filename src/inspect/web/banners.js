// News that lies over the game: a reload's result, a breakpoint, a fault, a lost connection.

import { h, part, patch } from "./dom.js";
import { failureView } from "./failures.js";
import { entryView, faultsView, hasFailed } from "./history.js";
import { game } from "./link.js";
import { lastPart } from "./words.js";

const PASSING_MILLISECONDS = 6000; // for which good news and refusals stay

let connected = true;
/** @type {string | undefined} */
let problem;
let problemTimer = 0;
/** The serial of the log's newest entry, and whether it has had its time. @type {number | undefined} */
let newest;
let dismissed = false;
let entryTimer = 0;

function dismiss() {
  dismissed = true;
  showBanners();
}

/** A failure stays until the next save, and the end of the run until the next start. */
function entryBanner() {
  const entry = game.log?.at(-1);
  const serial = game.log && (entry?.serial ?? 0);
  if (serial !== newest) {
    const passes = entry && !hasFailed(entry) && entry.kind !== "over";
    dismissed = Boolean(passes) && newest === undefined; // it happened before the page was opened
    newest = serial;
    clearTimeout(entryTimer);
    if (passes) entryTimer = window.setTimeout(dismiss, PASSING_MILLISECONDS);
  }
  return entry && !dismissed && entryView(entry, h("button.plain", { "aria-label": "Dismiss", onclick: dismiss }, "×"));
}

/**
 * @param {string} selector
 * @param {string} title
 * @param {string} remark
 * @param {import("./dom.js").Content} body
 */
function card(selector, title, remark, body = false) {
  return h(selector, {}, h("header", {}, h("strong", {}, title), h("span.faint", {}, remark)), body);
}

export function showBanners() {
  const { stop, broken = [] } = game.status ?? {};
  const isFaultShown = game.agent && game.agent.fault;
  patch(
    part("banners"),
    !connected && card("div.card.bad", "Disconnected", "The game has ended. A new one prints a new address."),
    entryBanner(),
    broken.map((hook) => card("div.card.bad", `The game's ${hook.hook} failed`, "Save a fix.", failureView(hook))),
    !isFaultShown && game.roster?.faults.slice(0, 1).map(faultsView),
    stop && card("div.card.stop", "Breakpoint", `${stop.agent} entered ${lastPart(stop.path)}`),
    problem && card("div.card.bad", "Not done", problem),
  );
}

/** @param {boolean} isConnected */
export function showConnection(isConnected) {
  connected = isConnected;
  showBanners();
}

/** @param {string} message */
export function showProblem(message) {
  problem = message;
  clearTimeout(problemTimer);
  if (message) problemTimer = window.setTimeout(() => showProblem(""), PASSING_MILLISECONDS);
  showBanners();
}
