// Runs the page's tests in Chromium, and ends with their total.
//   node tests/browser/run.js [PART_OF_A_TEST'S_NAME]
// A file *_test.js exports an object of tests, each of which is given a Game that has yet to start.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { Game, launchBrowser } from "./support.js";

const only = process.argv[2] ?? "";
const files = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith("_test.js"));
const browser = await launchBrowser();
let passed = 0;
let failed = 0;

for (const file of files.sort()) {
  const tests = /** @type {import("./support.js").Tests} */ ((await import(`./${file}`)).default);
  for (const [name, test] of Object.entries(tests).filter(([name]) => `${file} ${name}`.includes(only))) {
    const game = new Game(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
    try {
      await test(game);
      assert.deepEqual(game.errors, []);
      console.log(`ok      ${name}`);
      passed++;
    } catch (error) {
      console.log(`FAILED  ${name}\n`, error, game.errors, `\nThe game printed:\n${game.output.slice(-2000)}`);
      failed++;
    }
    await game.close();
  }
}
await browser.close();
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 && passed > 0 ? 0 : 1;
