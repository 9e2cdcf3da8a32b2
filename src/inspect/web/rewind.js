// The strip beneath the game: where in the run it is, and the way back.

import { field, h, part, patch } from "./dom.js";
import { game, send } from "./link.js";

const BACK_SECONDS = 5;
const ANSWER_MILLISECONDS = 1000; // after which the slider shows the game's tick again, whatever was asked for

/** @type {Record<string, string>} */
const MARK_KINDS = { key: "input", pointer: "input", reload: "reload" };

const slider = field("moment");

/** The tick that was chosen here, until the game has heard of it. @type {number | undefined} */
let wanted;
let wantedTimer = 0;
/** The tick that was last gone to. @type {number | undefined} */
let bookmark;

const shownTick = () => wanted ?? game.status?.target ?? game.status?.tick ?? 0;

/** @param {number | undefined} tick */
function want(tick) {
  wanted = tick;
  clearTimeout(wantedTimer);
  showRewind();
}

/** @param {number} tick */
function seek(tick) {
  bookmark = Math.max(game.status?.past?.first ?? 0, Math.round(tick));
  send({ type: "seek", tick: bookmark });
  want(bookmark);
  wantedTimer = window.setTimeout(() => want(undefined), ANSWER_MILLISECONDS);
}

const goBack = () => seek(shownTick() - BACK_SECONDS / (game.status?.dt ?? 1));
const stepBack = () => seek(shownTick() - 1);

function watchAgain() {
  if (bookmark === undefined) return;
  seek(bookmark);
  send({ type: "pause", paused: false });
}

/**
 * @param {Status} status
 * @param {Past} past
 */
function remarkView({ tick, target, dt }, { last, following, old_code, recording }) {
  if (target !== undefined) return h("span.busy", {}, `Replaying to tick ${target}: at ${tick}`);
  if (wanted !== undefined) return h("span.busy", {}, `To tick ${wanted}, ${(wanted * dt).toFixed(1)} s`);
  if (!following) return recording ? h("span.recording", {}, `Recording to ${recording}`) : "Drag back to rewind.";
  const remark = old_code
    ? "Your edited scripts take over from here."
    : "Your inputs play again until you press a key.";
  const title = "Drop the inputs and edits that lie ahead";
  return [
    h("span", { title: remark }, h("strong", {}, `${((last - tick) * dt).toFixed(1)} s back.`), ` ${remark}`),
    h("button", { id: "take-over", title, onclick: () => send({ type: "take_over" }) }, "Take over"),
  ];
}

/** @param {Past} past */
function marksView({ first, last }) {
  const at = (/** @type {number} */ tick) => ((tick - first) / Math.max(last - first, 1)).toFixed(3);
  const marks = (game.marks ?? []).map(({ tick, type }) =>
    h(`span.mark.${MARK_KINDS[type] ?? "edit"}`, { "--at": at(tick) }),
  );
  return [h("span.played", { "--at": at(Math.min(game.status?.tick ?? 0, shownTick())) }), marks];
}

export function showRewind() {
  const { status } = game;
  part("rewind").hidden = !status?.past;
  if (!status?.past) return;
  const { first, last } = status.past;
  if (wanted === bookmark && wanted === (status.target ?? status.tick)) wanted = undefined;
  if (bookmark !== undefined && (bookmark < first || bookmark > last)) bookmark = undefined;
  slider.min = String(first);
  slider.max = String(last);
  slider.value = String(shownTick());
  slider.ariaValueText = `tick ${shownTick()}, ${(shownTick() * status.dt).toFixed(1)} seconds`;
  part("back").toggleAttribute("disabled", shownTick() <= first);
  part("step-back").toggleAttribute("disabled", shownTick() <= first);
  part("again").toggleAttribute("disabled", bookmark === undefined);
  patch(part("marks"), marksView(status.past));
  patch(part("remark"), remarkView(status, status.past));
}

/**
 * On the slider an arrow goes a second, and with shift a tick.
 * @param {KeyboardEvent} event
 */
function slide(event) {
  const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
  if (!way || !game.status) return;
  event.preventDefault();
  seek(Math.min(shownTick() + way * (event.shiftKey ? 1 : Math.max(1, 1 / game.status.dt)), Number(slider.max)));
}

export function startRewind() {
  part("back").onclick = goBack;
  part("step-back").onclick = stepBack;
  part("again").onclick = watchAgain;
  slider.onpointerdown = () => send({ type: "pause", paused: true });
  slider.onpointerup = () => part("canvas").focus();
  slider.oninput = () => want(slider.valueAsNumber);
  slider.onchange = () => seek(wanted ?? slider.valueAsNumber);
  slider.onkeydown = slide;
  addEventListener("keydown", (event) => {
    const action = { F6: watchAgain, F7: goBack, F9: stepBack }[event.key];
    if (!action || !game.status?.past) return;
    event.preventDefault();
    action();
  });
}
