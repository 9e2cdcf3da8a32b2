// The canvas, input, and the clock's controls.

import assert from "node:assert/strict";
import { until } from "./support.js";

/**
 * Where a point of easel.lua's world is on the canvas.
 * @param {import("./support.js").Game} game
 * @param {number} x
 * @param {number} y
 */
async function onEasel(game, x, y) {
  const { width, height } = (await game.page.locator("#canvas").boundingBox()) ?? assert.fail();
  const zoom = Math.min(width, height) / 20;
  return { x: width / 2 + x * zoom, y: height / 2 + y * zoom };
}

/**
 * @param {import("./support.js").Game} game
 * @param {number} x
 * @param {number} y
 */
async function colourAt(game, x, y) {
  const bytes = await game.page.evaluate(
    (at) => [...(document.querySelector("canvas")?.getContext("2d")?.getImageData(at.x, at.y, 1, 1).data ?? [])],
    await onEasel(game, x, y),
  );
  return Buffer.from(bytes).toString("hex");
}

/** @type {import("./support.js").Tests} */
export default {
  async "each shape is drawn in its place, in a window of any shape"(game) {
    await game.play("easel.lua");
    /** @type {[number, number, string][]} */
    const points = [
      [-5, -7, "ff0000ff"],
      [5, -5, "00ff00ff"],
      [-4, 6, "0000ffff"],
      [-6, 4, "00000000"],
      [1, 0.3, "ffff00ff"],
      [0, -5, "ff00ffff"],
      [7.7, 8.3, "00ffffff"],
      [7, 8, "00000000"],
    ];
    for (const viewport of [
      { width: 1440, height: 900 },
      { width: 1010, height: 1200 },
    ]) {
      await game.page.setViewportSize(viewport);
      for (const [x, y, colour] of points)
        await until(`${colour} at ${x}, ${y}`, async () => (await colourAt(game, x, y)) === colour);
    }
  },

  async "keys and clicks reach the game, and a click picks an agent"(game) {
    await game.play("easel.lua");
    const { keyboard } = game.page;
    await game.page.locator("#message").pressSequentially("x");
    await game.page.locator("#canvas").click({ position: await onEasel(game, 5, -4) });
    await game.sees("#agent-name", "marker 2");
    for (let repeat = 0; repeat < 3; repeat++) await keyboard.down("ArrowLeft");
    await keyboard.up("ArrowLeft");
    await keyboard.press("Shift+KeyA");
    await keyboard.down("Space");
    await game.printed(/key space true/);
    await game.page.reload();
    await game.printed(/key space false/);
    const input = game.output.match(/^(key|button) .*/gm)?.join(", ");
    const keys = "key left true, key left false, key lshift true, key a true, key a false, key lshift false";
    assert.equal(input, `button 1 at 5 -4, ${keys}, key space true, key space false`);
  },

  async "it pauses, steps and changes speed"(game) {
    await game.play("zoo.lua");
    await game.pause();
    const paused = await game.tick();
    await game.click("#step");
    await game.page.keyboard.press("F10");
    await game.sees("#tick", String(paused + 2));
    await game.click(".segments button", "16×");
    await game.sees('.segments [aria-pressed="true"]', "16×");
    assert.equal(await game.tick(), paused + 2);
    await game.page.keyboard.press("F8");
    await until("more ticks than 1× has time for", async () => (await game.tick()) > paused + 2000);
  },

  async "a restart with a seed gives that seed's world"(game) {
    await game.play("zoo.lua");
    await game.pause();
    const energies = [];
    for (const seed of ["7", "8", "7"]) {
      const before = await game.value("energy");
      await game.page.fill("#seed", seed);
      await game.click("#restart button");
      await game.sees("#banners", `seed ${seed}`);
      await until("another energy", async () => (await game.value("energy")) !== before);
      energies.push(await game.value("energy"));
    }
    assert.equal(energies[2], energies[0]);
    assert.equal(await game.tick(), 0);
  },

  async "a run that ends shows its report, and a game that ends says so"(game) {
    game.edit("zoo.lua", "  vars = { alarm", 'ticks = 5, report = function() return "all fed" end, vars = { alarm');
    await game.play("zoo.lua");
    await game.sees("#history", /The run is over.*all fed/s);
    await game.stop("SIGINT");
    assert.equal(game.process?.exitCode, 0);
    await game.sees("#mode", "disconnected");
  },
};
