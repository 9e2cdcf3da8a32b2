// The tutorial's game, played and edited as docs/tutorial.md says. PICTURE=file keeps the page's picture.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD, until } from "./support.js";

const DIFFS = [...readFileSync("docs/tutorial.md", "utf8").matchAll(/```diff(\n.*?)```/gs)].map((match) => match[1]);

/**
 * @param {import("./support.js").Game} game
 * @param {string} diff
 */
function apply(game, diff) {
  const [before, after] = [/\n\+.*/g, /\n-.*/g].map((lines) => diff.replace(lines, "").replace(/\n./g, "\n"));
  game.edit("yard/guard.lua", before, after);
}

/** @type {import("./support.js").Tests} */
export default {
  async "a new project takes keys, and the tutorial's edits"(game) {
    const [further, mistake, search] = DIFFS;
    execFileSync(join(BUILD, "tino"), ["new", join(game.folder, "yard")]);
    await game.play("yard/game.lua");
    await game.choose("thief 1");
    await game.page.keyboard.down("ArrowDown");
    await until("the thief at the wall", async () => (await game.value("y")) === "9");
    await game.page.keyboard.up("ArrowDown");
    await game.set("y", "8");
    await game.set("x", "3");
    await until("a coin", async () => (await game.value("score")) === "1");

    await game.choose("guard 2");
    if (process.env.PICTURE) await game.page.screenshot({ path: process.env.PICTURE });
    apply(game, further);
    await until("the new sight", async () => (await game.value("sight")) === "7");
    apply(game, mistake);
    await game.sees("#history .culprit", '"search"');
    await game.goesOn();
    apply(game, search);
    await game.sees('[data-path="search"] .tag', "added");
  },
};
