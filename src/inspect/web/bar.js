// The bar along the top: the clock and its controls.

import { field, h, part, patch } from "./dom.js";
import { game, send } from "./link.js";

const SPEEDS = [0.1, 0.25, 1, 4, 16];
const NOT_STEERED = "The game keeps its own time. It obeys these once it calls inspector:advance.";

/** The seed that the field last took from the game. @type {number | undefined} */
let shownSeed;

const togglePause = () => send({ type: "pause", paused: !game.status?.paused });
const step = () => send({ type: "step" });

/** @param {Status} status */
function controls({ paused, speed, steers, over }) {
  const disabled = !steers || over;
  const hint = (/** @type {string} */ text) => (steers ? text : NOT_STEERED);
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  return [
    h(
      "button",
      { id: "pause", ".primary": paused, disabled, title: hint("F8"), onclick: togglePause },
      h("span.icon", { ".play": paused, ".pause": !paused }),
      paused ? "Resume" : "Pause",
    ),
    h("button", { id: "step", disabled, title: hint("One tick (F10)"), onclick: step }, h("span.icon.step"), "Step"),
    h(
      "div.segments",
      { role: "group", "aria-label": "Speed" },
      speeds.map((each) => {
        const onclick = () => send({ type: "speed", speed: each });
        return h(
          "button",
          { "aria-pressed": String(each === speed), disabled, title: hint("Speed"), onclick },
          `${each}×`,
        );
      }),
    ),
  ];
}

/** @param {Past} past */
function savesView({ saved, save_file }) {
  const place = save_file ? `in ${save_file}` : "until tino ends; start it with --save FILE to keep it longer";
  return [
    h("button", { id: "save", title: `Keep this moment ${place}`, onclick: () => send({ type: "save" }) }, "Save"),
    h(
      "button",
      { id: "load", title: "Start from the last save", disabled: !saved, onclick: () => send({ type: "load" }) },
      "Load",
    ),
  ];
}

/** @param {Status} status */
function modeOf({ target, over, paused, steers }) {
  if (target !== undefined) return "rewinding";
  if (over) return "over";
  return paused && steers ? "paused" : "playing";
}

/** @param {boolean} connected */
export function showBar(connected) {
  const { status } = game;
  if (!status) return;
  const mode = connected ? modeOf(status) : "disconnected";
  document.title = `${status.name} · tino`;
  patch(part("title"), status.name);
  patch(part("controls"), controls(status));
  patch(
    part("clock"),
    h("span.faint", {}, "tick"),
    h("output", { id: "tick" }, status.tick),
    h("span.faint.seconds", {}, `${(status.tick * status.dt).toFixed(1)} s`),
    h("span.mode", { id: "mode", "data-mode": mode }, mode),
  );
  patch(part("saves"), status.past && savesView(status.past));
  part("restart").hidden = !status.past;
  if (status.seed !== shownSeed) field("seed").value = String(status.seed ?? "");
  shownSeed = status.seed;
}

function toggleTheme() {
  const root = document.documentElement;
  const isDark = (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  root.dataset.theme = isDark ? "light" : "dark";
}

export function startBar() {
  part("panels").onclick = () => document.body.classList.toggle("game-only");
  part("theme").onclick = toggleTheme;
  part("restart").onsubmit = (event) => {
    event.preventDefault();
    send({ type: "restart", seed: field("seed").value ? Number(field("seed").value) : undefined });
    part("canvas").focus();
  };
  addEventListener("keydown", (event) => {
    const action = { F8: togglePause, F10: step }[event.key];
    if (!action || !game.status?.steers) return;
    event.preventDefault();
    action();
  });
}
