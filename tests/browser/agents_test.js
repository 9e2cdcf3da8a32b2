// The list of agents, and what is shown of the chosen one and done to it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { BUILD, until } from "./support.js";

const LEGS = "living/duty/legs";

/** @param {string} path */
const lit = (path) => `.node.active[data-path="${path}"]`;

/**
 * @param {import("./support.js").Game} game
 * @param {string} message
 * @param {string} data
 * @param {string} button
 */
async function send(game, message, data = "", button = "Send") {
  await game.page.fill("#message", message);
  await game.page.fill("#data", data);
  await game.click("#send button", button);
}

/**
 * @param {import("./support.js").Game} game
 * @param {string[]} names
 */
function lists(game, names) {
  const listed = async () => (await game.page.locator("button.agent .name").allTextContents()).join();
  return until(`a list of ${names}`, async () => (await listed()) === names.join());
}

/** @type {import("./support.js").Tests} */
export default {
  async "a machine shows its active states, live conditions, timers and timeline"(game) {
    await game.play("zoo.lua");
    await game.sees(`${lit("living")} ${lit(`${LEGS}/idle`)} [data-truth="false"]`, "enemy_distinf < sight30");
    await game.sees('.node:not(.active)[data-path="living/duty/voice/idle"]');
    await game.set("enemy_dist", "12");
    await game.sees(`${lit(`${LEGS}/attack`)} .clause`, "enemy_dist12 > sight30");
    await game.sees(".happening", /idle.*attack.*when enemy_dist < sight.*guard\.lua:16/);

    await game.set("enemy_dist", "inf");
    await game.sees(lit(`${LEGS}/idle`));
    await send(game, "tire");
    const timer = await game.sees(`${lit(`${LEGS}/rest`)} .timer`);
    const first = parseFloat(await timer.innerText());
    assert.ok(first > 570 && first <= 600);
    await until("the timer to count down", async () => parseFloat(await timer.innerText()) < first);
  },

  async "a run shows the wait that it is in"(game) {
    await game.play("zoo.lua");
    const run = 'function(self) self:wait_until "health > 100" self:wait(500) end';
    game.edit("zoo.lua", 'rule "shoot" {', `rule "shoot" { run = ${run},`);
    await game.choose("soldier 3");
    await game.sees(`${lit("shoot")} .run [data-truth="false"]`, "health100 > 100");
    await game.set("health", "101");
    await game.sees(`${lit("shoot")} .run .timer`, /49\d\.\d s/);
  },

  async "a stack shows its actions and goals"(game) {
    await game.play("zoo.lua");
    await game.choose("hero 2");
    await game.sees("#stack", /top firsttrainfightfree.*goalsnap.*empty/);
    await game.set("strength", "3");
    await game.sees("#stack", /top firstfightfree.*last firsttrain/);
    await game.sees(`${lit("fight")} [data-truth="true"]`, "strength3 >= 3");
  },

  async "rules show which won, and why the others did not"(game) {
    await game.play("zoo.lua");
    await game.choose("soldier 3");
    await game.sees(lit("shoot"));
    await game.sees('[data-path="search"] .verdict', "shoot");
    await game.set("health", "10");
    await game.sees(lit("recover"));
    await game.sees('[data-path="shoot"] [data-truth="true"]', "distance20 <= 30");
    await game.sees('[data-path="shoot"] [data-truth="false"]', "health10 > 20");
    await game.set("health", "60");
    await game.sees('[data-path="recover"] .timer');
  },

  async "variables, constants and messages change the game"(game) {
    await game.play("zoo.lua");
    await game.set("sight", "45");
    await game.choose("guard 4");
    await game.sees(".clause", "sight45");
    await send(game, "hit", "30");
    await game.sees(".clause", "energy70 <= 0");
    await game.sees(".happening.message", /hit.*data 30/);
    await game.click('[data-name="alarm"] button');
    await game.sees('[data-truth="false"]', "not world.alarmtrue");
    await game.set("foe", "2");
    await until("a foe", async () => (await game.value("foe")) === "hero 2");

    await game.page.fill('[data-name="energy"] input', "1");
    await game.page.keyboard.press("Escape");
    await game.set("enemy_dist", "far");
    await game.sees("#banners", "'enemy_dist' holds a number, and 'far' is not one");
    assert.equal(await game.value("energy"), "70");
  },

  async "agents are filtered by behaviour and state"(game) {
    await game.play("zoo.lua");
    await game.choose("guard 5");
    await send(game, "tire");
    await game.page.selectOption("#behaviour-filter", "guard");
    await lists(game, ["guard 1", "guard 4", "guard 5", "guard 6"]);
    await game.page.selectOption("#state-filter", "rest");
    await lists(game, ["guard 5"]);
    await send(game, "tire", "", "To all");
    await lists(game, ["guard 1", "guard 4", "guard 5", "guard 6"]);
  },

  async "a breakpoint pauses in the step that enters its state, and turns to that agent"(game) {
    game.edit(
      "zoo.lua",
      "  setup =",
      'update = function(world) if world.alarm then world:get(5):send "tire" end end, setup =',
    );
    await game.play("zoo.lua", "--speed", "50");
    await game.click(`[data-path="${LEGS}/rest"] .breakpoint`);
    await game.sees("#breakpoints", /any guard.*rest/);
    await game.click('[data-name="alarm"] button');
    await game.sees("#banners", "guard 5 entered rest");
    await game.sees("#agent-name", "guard 5");
    await game.sees(".happening", new RegExp(`^${await game.tick()}idle.*rest`));
    await game.click("#pause", "Resume");
    await game.goesOn();
  },

  async "a finding is shown in the box of its state"(game) {
    await game.play("zoo.lua");
    await game.sees(`[data-path="${LEGS}/lost"] > .finding`, /energy > 5.*guard\.lua:19/);
  },

  async "names, strings and errors stay text"(game) {
    const markup = "<img src=x onerror=alert(1)>";
    game.edit("zoo.lua", 'scenario "zoo"', `scenario "${markup}"`);
    game.edit("guard.lua", '"calm"', `"${markup}\\xff"`);
    game.edit("guard.lua", "self.energy = self.energy - damage", 'error(self.mood .. "\\0" .. damage)');
    await game.play("zoo.lua");
    await game.sees("#title", markup);
    await send(game, "hit", markup);
    await game.sees("#fault .problem", `${markup}\\xFF`);
    await game.sees(".happening", markup);
    assert.equal(await game.value("mood"), `${markup}\\xFF`);
    assert.equal(await game.page.locator("img").count(), 1);
  },

  async "of 10,000 agents, only those in sight are in the page"(game) {
    await game.play("zoo.lua", "--", "9997");
    await game.sees("#agent-count", "10,000");
    await game.sees("button.agent");
    await game.page.locator("#list").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await game.choose("guard 10000");
    await send(game, "tire");
    await game.sees(".happening", /idle.*rest/);
    assert.ok((await game.page.locator("button.agent").count()) < 60);
    await game.goesOn();
  },

  async "a game in the stock Lua interpreter has the same page"(game) {
    const paths = { LUA_PATH: `${process.cwd()}/lua/?.lua;${process.cwd()}/lua/?/init.lua;./?.lua` };
    await game.start(process.env.LUA ?? "lua5.4", ["own_loop.lua"], { ...paths, LUA_CPATH: join(BUILD, "lua/?.so") });
    await game.sees("#title", "own loop");
    await send(game, "tire");
    await game.sees(lit(`${LEGS}/rest`));
    await game.pause();
    const paused = await game.tick();
    await game.click("#step");
    await game.sees("#tick", String(paused + 1));
    game.edit("guard.lua", 'state "lost"', 'state "found"');
    await game.sees('#history [data-kind="added"]', "found");
    await game.page.keyboard.press("q");
    await game.printed(/closed/);
  },
};
