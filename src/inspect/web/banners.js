// News over the game, a line for each, so that the game stays in sight. The log has the details.

import { h, part, patch } from "./dom.js";
import { lendToLog } from "./history.js";
import { game } from "./link.js";
import { cardView, faultNews, newsOf } from "./log.js";
import { lastPart } from "./words.js";

const PASSING_MILLISECONDS = 8000; // for which good news and refusals stay
const BRIEF_KINDS = new Set(["started", "saved", "loaded"]); // the log has no more to say of them
const PASSING_KINDS = new Set(["reloaded", ...BRIEF_KINDS]); // a failure stays until the next save
const MOST_FAULTS = 2;

let connected = true;
let problem = "";
let problemTimer = 0;

/** The serial of the log's newest entry; 0 for none. @type {number | undefined} */
let newest;
let dismissed = false;
let entryTimer = 0;
let brokenCount = 0;

function dismiss() {
  dismissed = true;
  if (brokenCount === 0) lendToLog(false);
  showBanners();
}

/** @param {LogEntry | undefined} entry the newest */
function noticeEntry(entry) {
  if (!game.log || (entry?.serial ?? 0) === newest) return;
  const passes = !entry || PASSING_KINDS.has(entry.kind);
  dismissed = passes && newest === undefined; // it happened before the page was opened
  newest = entry?.serial ?? 0;
  clearTimeout(entryTimer);
  if (dismissed) return;
  if (passes) entryTimer = window.setTimeout(dismiss, PASSING_MILLISECONDS);
  lendToLog(!BRIEF_KINDS.has(entry?.kind ?? ""));
}

/**
 * @param {import("./log.js").News["tone"]} tone
 * @param {string} title
 * @param {string} remark
 */
const line = (tone, title, remark) => cardView({ tone, title, remark });

/** @param {import("./log.js").News} news */
const inBrief = (news) => cardView({ ...news, remark: news.brief ?? news.remark, details: undefined });

export function showBanners() {
  const { stop, broken = [] } = game.status ?? {};
  const entry = game.log?.at(-1);
  noticeEntry(entry);
  if (entry?.kind === "over" && entry.tick > (game.status?.tick ?? 0) && !dismissed) return dismiss(); // rewound
  if (broken.length > brokenCount) lendToLog(true);
  brokenCount = broken.length;
  const corner = h("button.plain", { "aria-label": "Dismiss", onclick: dismiss }, "×");
  patch(
    part("banners"),
    !connected && line("bad", "Disconnected", "The game has ended. A new one prints a new address."),
    entry && !dismissed && inBrief({ ...newsOf(entry), corner }),
    faultNews()
      .slice(0, game.agent && game.agent.fault ? broken.length : MOST_FAULTS)
      .map(inBrief),
    stop && line("stop", "Breakpoint", `${stop.agent} entered ${lastPart(stop.path)}`),
    problem && line("bad", "Not done", problem),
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
