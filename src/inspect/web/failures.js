// An error, with its lines of source and its traceback.

import { h } from "./dom.js";
import { tidied } from "./words.js";

/** A line of a traceback that is in C or in tino itself. */
const OWN_FRAME = /^(\[C\]|\[tino\]|\(\.\.\.tail)/;

/** @param {NonNullable<Failure["excerpt"]>} excerpt */
function excerptView({ file, line, first, lines }) {
  const rows = lines.map((text, i) =>
    h("div", { ".culprit": first + i === line }, h("span.number", {}, first + i), h("span", {}, text)),
  );
  return h("pre.excerpt", { title: file }, h("div.lines", {}, rows));
}

/** @param {Failure} failure */
export function failureView({ message = "", excerpt }) {
  const [words, traceback] = tidied(message).split("\nstack traceback:\n");
  const frames = (traceback ?? "")
    .split("\n")
    .map((frame) => frame.trim())
    .filter((frame) => frame && !OWN_FRAME.test(frame));
  return [
    h("pre.problem", {}, words),
    excerpt && excerptView(excerpt),
    frames.length > 0 && h("pre.traceback", {}, frames.join("\n")),
  ];
}
