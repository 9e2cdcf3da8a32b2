// A designer's whole round, on the Pac-Man sample.

import assert from "node:assert/strict";
import { until } from "./support.js";

const GHOST = "behaviours/ghost.lua";
const PINKY = [0xff, 0x9f, 0xdc];

/**
 * The middle of the first patch of a colour that is wider and taller than a line.
 * @param {number[]} colour
 */
function findOnCanvas(colour) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const { data, width, height } =
    canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? new ImageData(1, 1);
  const has = (/** @type {number} */ x, /** @type {number} */ y) =>
    colour.every((byte, i) => data[4 * (y * width + x) + i] === byte);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      if (has(x, y) && has(x + 6, y) && has(x, y + 6) && has(x, y + 3)) return { x: x + 3, y: y + 10 };
}

/** @type {import("./support.js").Tests} */
export default {
  async "Pac-Man is played by keys, and a ghost's file is broken and mended without losing the game"(game) {
    await game.play("samples/pacman.lua");
    const number = async (/** @type {string} */ name) => Number(await game.value(name));
    await game.pause();
    await game.click("#restart button");
    await game.sees("#tick", /^0$/);
    await game.set("lives", "9");
    const start = await number("x");
    await game.click("#pause");
    await game.page.keyboard.press("ArrowRight");
    await until("him to go right", async () => (await number("x")) > start + 1);
    await game.page.keyboard.press("ArrowLeft");
    await until("him to go left", async () => (await number("x")) < start - 1);
    await game.pause();
    const score = await number("score");
    assert.ok(score > 0);

    await until("a click on Pinky to choose her", async () => {
      await game.page.keyboard.press("F10"); // she may be beneath another ghost
      const position = await game.page.evaluate(findOnCanvas, PINKY);
      if (position) await game.page.locator("#canvas").click({ position });
      return (await game.page.textContent("#agent-name")) === "ghost 3";
    });
    await game.sees('.node:not(.active)[data-path="hunting/chase"]');
    await game.set("scatter_time", "1");
    await game.click('[data-path="hunting/chase"] .breakpoint');
    await game.click("#breakpoints button", "any ghost");
    await game.sees("#breakpoints", /^Break whenghost 3enters chase×$/);
    await game.click("#pause");
    await game.sees("#banners", "ghost 3 entered chase");
    await game.sees('.node.active[data-path="hunting/chase"]');
    await game.sees(".happening", /scatter.*chase.*after scatter_time.*ghost\.lua:\d+/);
    await game.click('[aria-label="Remove the breakpoint on hunting/chase"]');
    await game.click("#pause");

    const good = game.read(GHOST);
    const line = good.slice(0, good.indexOf('state "eaten"')).split("\n").length;
    game.edit(GHOST, 'state "eaten"', 'state = = "eaten"');
    await game.sees("#banners .bad", `${GHOST}:${line}: unexpected symbol`);
    await game.sees("#history .culprit", 'state = = "eaten"');
    await game.goesOn();

    const tick = await game.tick();
    game.write(GHOST, good.replace('state "eaten"', 'on("sulk", "sulking"), state "sulking" {}, $&'));
    await game.sees("#banners .good", "added sulking");
    await game.sees('#history [data-kind="kept"]', "chase");
    await game.page.fill("#message", "sulk");
    await game.click("#send button", "Send");
    await game.sees('.node.active[data-path="sulking"]');
    assert.ok((await game.tick()) > tick);
    await game.choose("pacman 1");
    assert.ok((await number("score")) >= score && (await number("lives")) > 3);
  },
};
