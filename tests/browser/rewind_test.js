// Rewind, saves and recording.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { BUILD, until } from "./support.js";

/**
 * @param {import("./support.js").Game} game
 * @param {number} tick
 */
async function isPausedAt(game, tick) {
  await game.sees("#tick", new RegExp(`^${tick}$`));
  await game.sees("#mode", "paused");
}

/**
 * @param {import("./support.js").Game} game
 * @param {string} name
 * @param {string} text
 */
const shows = (game, name, text) => until(`${name} to be ${text}`, async () => (await game.value(name)) === text);

/**
 * @param {import("./support.js").Game} game
 * @param {number} count
 */
async function step(game, count) {
  const goal = (await game.tick()) + count;
  for (let i = 0; i < count; i++) await game.page.keyboard.press("F10");
  await isPausedAt(game, goal);
}

/** @type {import("./support.js").Tests} */
export default {
  async "a moment is watched again, with its inputs, under the edited script"(game) {
    await game.play("walker.lua", "--paused");
    await step(game, 3);
    await game.choose("walker 2");
    await game.page.keyboard.press("a");
    await step(game, 3);
    await shows(game, "x", "100");
    game.edit("walker.lua", "self.x + 100", "self.x + 7");
    await game.sees("#marks .reload");

    await game.page.focus("#moment");
    for (let i = 0; i < 4; i++) await game.page.keyboard.press("Shift+ArrowLeft");
    await isPausedAt(game, 2);
    await shows(game, "x", "0");
    await game.sees("#agent-name", "walker 2");
    await game.sees("#remark", "Your edited scripts take over");
    await game.page.keyboard.press("End");
    await shows(game, "x", "100");
    await game.page.keyboard.press("Home");
    await isPausedAt(game, 0);

    await game.click("#again");
    await game.sees("#mode", "playing");
    await until("the second walker", () => game.page.locator("button.agent", { hasText: "walker 2" }).count());
    await game.choose("walker 2");
    await shows(game, "x", "7");
  },

  async "the slider is dragged, and a key takes over"(game) {
    await game.play("walker.lua", "--speed", "16");
    await until("a past", async () => (await game.tick()) > 400);
    const box = await (await game.sees("#moment")).boundingBox();
    assert.ok(box);
    await game.page.mouse.move(box.x + box.width - 7, box.y + box.height / 2);
    await game.page.mouse.down();
    await game.sees("#mode", "paused");
    const last = await game.tick();
    await game.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
    await game.page.mouse.up();
    await game.sees("#take-over");
    assert.ok(Math.abs((await game.tick()) / last - 0.5) < 0.05);
    const middle = await game.tick();
    await game.page.keyboard.press("F9");
    await isPausedAt(game, middle - 1);
    await game.page.keyboard.press("a");
    await game.sees("#remark", "Drag back to rewind");
    assert.equal(await game.page.getAttribute("#moment", "max"), String(middle - 1));
  },

  async "the page saves and loads, and the run from the save is recorded"(game) {
    await game.play("walker.lua", "--paused", "--save", "slot", "--record", "run.rec");
    assert.ok(await game.page.isDisabled("#load"));
    await step(game, 2);
    await game.set("x", "5");
    await game.click("#save");
    await game.sees("#banners", /Saved.*slot/);
    await game.set("x", "6");
    await step(game, 2);
    await game.click("#load");
    await isPausedAt(game, 2);
    await shows(game, "x", "5");
    await game.page.keyboard.press("a");
    await step(game, 2);
    await game.stop("SIGINT");
    const run = (/** @type {string[]} */ ...words) =>
      spawnSync(join(BUILD, "tino"), ["run", "--json", ...words], { cwd: game.folder, encoding: "utf8" }).stdout;
    assert.equal(run("--replay", "run.rec"), '{"x":105}\n');
    assert.equal(run("--replay", "run.rec.1"), '{"x":6}\n');
    assert.equal(run("walker.lua", "--load", "slot", "--ticks", "9"), '{"x":5}\n');
  },
};
