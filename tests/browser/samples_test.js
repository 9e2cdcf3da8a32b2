// Each sample, on the page.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { until } from "./support.js";

const LEAST_COLOURS = 4; // in a picture that shows something

function countColours() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer;
  return new Set(new Uint32Array(pixels ?? new ArrayBuffer(0))).size;
}

/** @type {import("./support.js").Tests} */
const tests = {
  async "the stealth level is played by keys"(game) {
    await game.play("samples/stealth.lua");
    await game.click("button.agent", "thief");
    await game.sees("#agent-name", "thief");
    await game.pause();
    await game.click("#restart button");
    await game.sees("#tick", /^0$/);
    const start = Number(await game.value("x"));
    await game.page.keyboard.down("ArrowRight");
    await game.page.keyboard.press("F8");
    await until("the thief to go right", async () => Number(await game.value("x")) > start + 0.5);
    await game.page.keyboard.up("ArrowRight");
    await game.page.keyboard.down("ArrowLeft");
    await until("the thief to come back", async () => Number(await game.value("x")) < start + 0.1);
  },
};

for (const name of readdirSync("samples").filter((file) => file.endsWith(".lua"))) {
  tests[`samples/${name} is drawn, and nothing fails`] = async (game) => {
    assert.match(game.read(`samples/${name}`), /\bdraw = /);
    await game.play(`samples/${name}`);
    await until("a picture", async () => (await game.page.evaluate(countColours)) >= LEAST_COLOURS);
    assert.deepEqual(await game.page.locator("#banners .bad, .finding").allTextContents(), []);
  };
}

export default tests;
