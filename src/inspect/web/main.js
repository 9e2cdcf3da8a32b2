// The play page: shows each part again when a section that it reads has changed.

import { askForRows, showAgents, startAgents } from "./agents.js";
import { showBanners, showConnection, showProblem } from "./banners.js";
import { showBar, startBar } from "./bar.js";
import { showHistory } from "./history.js";
import { showInspector, startInspector } from "./inspector.js";
import { connect, game, send } from "./link.js";
import { showRewind, startRewind } from "./rewind.js";
import { showPicture, startStage } from "./stage.js";
import { showVariables } from "./variables.js";

/** @type {[show: () => void, ...sections: (keyof Sections)[]][]} */
const PARTS = [
  [showPicture, "picture"],
  [() => showBar(true), "status"],
  [showRewind, "status", "marks"],
  [showAgents, "roster", "status", "agent"],
  [showInspector, "agent", "chart", "status", "timeline", "log"],
  [showVariables, "agent", "status"],
  [showHistory, "timeline", "log", "roster", "status"],
  [showBanners, "log", "status", "roster", "agent"],
];

/**
 * Dragging a handle sets the size of the panel to its right or beneath it.
 * @param {HTMLElement} handle
 */
function startHandle(handle) {
  const property = handle.dataset.sets ?? "";
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => {
    const size = property === "--side" ? innerWidth - event.clientX : innerHeight - event.clientY;
    if (handle.hasPointerCapture(event.pointerId)) document.body.style.setProperty(property, `${size}px`);
  };
}

for (const start of [startBar, startRewind, startStage, startAgents, startInspector]) start();
/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".handle")).forEach(startHandle);

connect({
  onJoin() {
    if (game.agent) send({ type: "choose", agent: game.agent.id });
    askForRows();
    showConnection(true);
  },
  onLoss() {
    showBar(false);
    showConnection(false);
  },
  onFrame(changed) {
    for (const [show, ...sections] of PARTS) if (sections.some((name) => changed.has(name))) show();
  },
  onProblem: showProblem,
});
