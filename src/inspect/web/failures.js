// An error, with its lines of source and its traceback.

import { h } from "./dom.js";

/** @param {NonNullable<Failure["excerpt"]>} excerpt */
function excerptView({ file, line, first, lines }) {
  const rows = lines.map((text, i) =>
    h("div", { ".culprit": first + i === line }, h("span.number", {}, first + i), h("span", {}, text)),
  );
  return h("pre.excerpt", { title: file }, h("div.lines", {}, rows));
}

/** @param {Failure} failure */
export function failureView({ message = "", excerpt }) {
  const [words, traceback] = message.split("\nstack traceback:\n");
  return [
    h("pre.problem", {}, words),
    excerpt && excerptView(excerpt),
    traceback && h("pre.traceback", {}, traceback.replaceAll("\t", "")),
  ];
}
