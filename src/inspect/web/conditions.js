// Conditions, with the values that they read written into them, and timers.

import { h } from "./dom.js";
import { rounded } from "./words.js";

/** A string, a test such as is("rest"), or a name: what may be a read, and what a read can't be inside. */
const TOKEN = /(is\s*\(\s*(?:"[^"]*"|'[^']*')\s*\)|"[^"]*"|'[^']*'|[A-Za-z_][\w.]*)/;

/** @param {string} name */
const plainly = (name) => name.replace(/[\s"']/g, "");

/** @param {Clause} clause */
function clauseView({ text, value, reads }) {
  const values = new Map(reads.map((read) => [plainly(read.name), read.value]));
  const pieces = text.split(TOKEN).map((piece) => {
    const read = /^["']/.test(piece) ? undefined : values.get(plainly(piece));
    return read === undefined ? piece : h("span.read", {}, piece, h("output", { title: read }, rounded(read)));
  });
  const truth = value === undefined ? "unknown" : String(value);
  return h("span.clause", { "data-truth": truth }, h("span.mark", { role: "img", "aria-label": truth }), pieces);
}

/**
 * The words of a transition or a rule, each of its clauses shown live in its place.
 * @param {string} cause such as "on hit if energy > 50"
 * @param {Clause[]} clauses
 */
export function causeView(cause, clauses = []) {
  const keyword = cause.split(" ", 1)[0];
  /** @type {import("./dom.js").Content[]} */
  const parts = [h("span.keyword", {}, keyword)];
  let rest = cause.slice(keyword.length);
  for (const clause of clauses) {
    const at = rest.indexOf(clause.text);
    parts.push(at < 0 ? " " : rest.slice(0, at), clauseView(clause));
    rest = at < 0 ? rest : rest.slice(at + clause.text.length);
  }
  return h("code.cause", {}, parts, rest);
}

/** @param {Wait | undefined} wait */
export function timerView(wait) {
  if (typeof wait?.remaining !== "number" || !wait.length) return undefined;
  const bar = h("span.bar", { "--left": wait.remaining / wait.length });
  return h("span.timer", { role: "timer" }, bar, `${wait.remaining.toFixed(1)} s`);
}
