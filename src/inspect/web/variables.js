// The variables and constants of the chosen agent and of the world, each of which can be changed.

import { h, part, patch, valueOf } from "./dom.js";
import { game, send } from "./link.js";
import { rounded } from "./words.js";

/** What the field in focus held when it was entered. Escape puts that back, and nothing is written. */
let textAtFocus = "";

/**
 * @param {Variable} variable
 * @param {(text: string) => void} write
 */
function editor({ type, text }, write) {
  if (type === "boolean") {
    const onclick = () => write(String(text !== "true"));
    return h("button.switch", { role: "switch", "aria-checked": text, onclick }, text);
  }
  return h("input", {
    value: type === "number" ? rounded(text) : text,
    title: text,
    spellcheck: "false",
    onfocus: (event) => {
      textAtFocus = valueOf(event);
      /** @type {HTMLInputElement} */ (event.target).select();
    },
    onchange: (event) => valueOf(event) !== textAtFocus && write(valueOf(event)),
    onblur: () => requestAnimationFrame(showVariables),
    onkeydown: (event) => {
      const { key } = /** @type {KeyboardEvent} */ (event);
      const input = /** @type {HTMLInputElement} */ (event.target);
      if (key === "Escape") input.value = textAtFocus;
      if (key === "Enter" || key === "Escape") input.blur();
    },
  });
}

/**
 * @param {string} title
 * @param {Variable[]} variables
 * @param {Command} command what a change is sent as
 */
function group(title, variables, command) {
  const rows = variables.map((variable) => {
    const { name } = variable;
    const write = (/** @type {string} */ text) => send({ ...command, name, text });
    const key = `${command.agent} ${name}`;
    return h("label.variable", { key, "data-name": name }, h("span", { title: name }, name), editor(variable, write));
  });
  return h("div", {}, rows.length > 0 && [title && h("h3", {}, title), rows]);
}

/** @param {Agent} agent */
function agentGroups({ id, behaviour, variables, memory }) {
  const constants = variables.filter(({ constant }) => constant);
  const kept = memory.map(({ name, text }) =>
    h("div.variable", {}, h("span", {}, name), h("code", { title: text }, rounded(text))),
  );
  return [
    group(
      "",
      variables.filter(({ constant }) => !constant),
      { type: "set", agent: id },
    ),
    group(`Constants of every ${behaviour}`, constants, { type: "tune", agent: id }),
    h("div", {}, kept.length > 0 && [h("h3", {}, "mem"), kept]),
  ];
}

export function showVariables() {
  const { agent, status } = game;
  const ofWorld = status?.variables ?? [];
  const isEmpty = ofWorld.length + (agent ? agent.variables.length + agent.memory.length : 0) === 0;
  const groups = [agent && agentGroups(agent), group("World", ofWorld, { type: "set" })];
  patch(part("variables"), isEmpty ? h("p.empty", {}, "There are none.") : groups);
}
