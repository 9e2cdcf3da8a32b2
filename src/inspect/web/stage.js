// The canvas, and the keys and clicks that go to the game.

import { part } from "./dom.js";
import { game, send } from "./link.js";
import { fitOf, paint } from "./picture.js";

const PICK_REACH = 18; // CSS pixels
const BUTTONS = [1, 3, 2, 4, 5]; // LÖVE's numbers for the browser's

/** LÖVE's names for keys, by the browser's `code`. @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Space: "space",
  Enter: "return",
  ShiftLeft: "lshift",
  ShiftRight: "rshift",
  ControlLeft: "lctrl",
  ControlRight: "rctrl",
  AltLeft: "lalt",
  AltRight: "ralt",
  NumpadEnter: "kpenter",
};
const SAME_NAMES = /^(Escape|Backspace|Delete|Insert|Home|End|PageUp|PageDown|F[1-4])$/;

const canvas = /** @type {HTMLCanvasElement} */ (part("canvas"));

/** The name that each key that is down was given, by its `code`: shift may change before it comes up. */
const held = new Map();

export function showPicture() {
  if (game.picture) paint(canvas, game.picture);
}

/** @param {KeyboardEvent} event */
function nameOf({ code, key }) {
  if (/^(Numpad|Digit)\d$/.test(code)) return code.replace("Numpad", "kp").replace("Digit", "");
  if (code in KEY_NAMES) return KEY_NAMES[code];
  return SAME_NAMES.test(key) || /^\S$/u.test(key) ? key.toLowerCase() : undefined;
}

/**
 * Keys go to the game, but for the browser's shortcuts and those that the control in focus needs.
 * @param {KeyboardEvent} event
 */
function isForGame({ target, key, ctrlKey, altKey, metaKey }) {
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return false;
  if (target instanceof HTMLButtonElement && (key === " " || key === "Enter")) return false;
  return key === "Control" || key === "Alt" || !(ctrlKey || altKey || metaKey);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const key = nameOf(event);
  if (!key || !isForGame(event)) return;
  event.preventDefault();
  if (held.has(event.code)) return;
  held.set(event.code, key);
  send({ type: "key", key, down: true });
}

/** @param {string} code */
function release(code) {
  if (held.has(code)) send({ type: "key", key: held.get(code), down: false });
  held.delete(code);
}

/** @param {PointerEvent} event */
function point(event) {
  if (!game.picture) return;
  const { view } = game.picture;
  const { left, top, zoom, dot } = fitOf(canvas, view);
  const x = view.x + (event.offsetX * dot - left) / zoom;
  const y = view.y + (event.offsetY * dot - top) / zoom;
  if (event.type === "pointermove") return send({ type: "pointer", x, y });
  const down = event.type === "pointerdown";
  send({ type: "pointer", x, y, button: BUTTONS[event.button], down });
  if (down) canvas.setPointerCapture(event.pointerId);
  if (down && event.button === 0) send({ type: "pick", x, y, reach: (PICK_REACH * dot) / zoom });
}

/** After the mouse has worked a control, the keys belong to the game again. */
function returnFocus() {
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true));
  addEventListener("keydown", () => (byPointer = false));
  addEventListener("click", () => byPointer && document.activeElement instanceof HTMLButtonElement && canvas.focus());
  addEventListener("change", ({ target }) => byPointer && target instanceof HTMLSelectElement && canvas.focus());
}

export function startStage() {
  new ResizeObserver(() => {
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    showPicture();
  }).observe(canvas);
  canvas.onpointerdown = canvas.onpointerup = canvas.onpointermove = point;
  canvas.oncontextmenu = (event) => event.preventDefault();
  addEventListener("keydown", press);
  addEventListener("keyup", ({ code }) => release(code));
  addEventListener("blur", () => [...held.keys()].forEach(release));
  returnFocus();
}
