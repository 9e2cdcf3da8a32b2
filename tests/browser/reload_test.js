// Reloads and faults.

import assert from "node:assert/strict";

const HIT = "self.energy = self.energy - damage";

/** @param {import("./support.js").Game} game */
async function hitAll(game) {
  await game.page.fill("#message", "hit");
  await game.page.fill("#data", "1");
  await game.click("#send button", "To all");
}

/** @type {import("./support.js").Tests} */
export default {
  async "a reload shows what was kept, moved, added and removed"(game) {
    await game.play("zoo.lua");
    await game.set("mood", "wary");
    const text = game
      .read("guard.lua")
      .replace(/state "lost".*/, "")
      .replace("armed = true", "$&, coins = 3");
    game.write("guard.lua", text.replace('state "rest" { after(600, "idle") }', 'state "camp" { $& }'));
    await game.sees("#history .good", /Reloaded.*guard\.lua.*4 agents/);
    await game.sees('#history [data-kind="kept"]', "attack");
    await game.sees('#history [data-kind="added"]', /camp.*variable coins/);
    await game.sees('#history [data-kind="moved"]', /legs\/rest → .*camp\/rest/);
    await game.sees('#history [data-kind="removed"]', "lost");
    await game.sees('[data-path="living/duty/legs/camp/rest"] .tag', "moved");
    assert.equal(await game.value("mood"), "wary");
  },

  async "faulted agents stand out, with their line and traceback"(game) {
    game.edit("guard.lua", HIT, 'assert(self.id == 1, "too weak")');
    await game.play("zoo.lua");
    await hitAll(game);
    await game.sees("#faulted-filter", "3 faulted");
    await game.click(".tab", "Log");
    await game.sees("#history", /guard 4 and 2 others.*guard\.lua:11: too weak/);
    await game.click("#banners button", "Show");
    await game.sees("#fault .culprit", /11 +assert\(self\.id == 1/);
    await game.sees("#fault .traceback", "guard.lua:11");
    await game.sees("button.agent.faulted", "guard 6");
    await game.click("#fault button", "Resume");
    await game.sees("#faulted-filter", "2 faulted");
  },

  async "a hook that never returns faults its agent, and a fix brings it back"(game) {
    game.edit("guard.lua", HIT, "while true do end");
    await game.play("zoo.lua", "--watchdog", "0.2");
    await hitAll(game);
    await game.sees("#fault", /guard\.lua:11: stopped by the watchdog.*while true do end/);
    await game.goesOn();
    game.edit("guard.lua", "while true do end", "self.energy = 42");
    await game.page.locator("#fault").waitFor({ state: "detached" });
    await hitAll(game);
    await game.sees(".clause", "energy42 <= 0");
  },

  async "a draw that raises is shown with its line, and the agents are drawn instead"(game) {
    game.edit("easel.lua", '"#ff0000"', '"red"');
    await game.play("easel.lua");
    await game.sees("#history .culprit", '"red"');
    await game.goesOn();
    game.edit("easel.lua", '"red"', '"#f00"');
    await game.sees("#banners", "hooks are swapped");
    await game.page.locator("#banners .bad").waitFor({ state: "detached" });
  },
};
