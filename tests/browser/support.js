// Starts games and a browser for the tests. Every game is on a port of its own, and in a folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE_MILLISECONDS = 30000;
const QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"];

/** @typedef {Record<string, (game: Game) => Promise<void>>} Tests */

export const BUILD = resolve(process.env.BUILD ?? "build");

/** Chromium from $CHROMIUM, or else from PATH. */
export function launchBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: QUIET });
}

/**
 * Waits until `look` gives something that is not false, and returns that.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 */
export async function until(what, look) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline; await sleep(20)) {
    const result = await look();
    if (result) return result;
  }
  throw new Error(`waited in vain for ${what}`);
}

/** A game in a scratch copy of the samples, and its page. */
export class Game {
  /**
   * @param {import("playwright-core").Page} page
   */
  constructor(page) {
    this.page = page;
    this.folder = mkdtempSync(join(tmpdir(), "tino-"));
    this.output = "";
    /** What went wrong in the page, and its requests to anywhere but the game. @type {string[]} */
    this.errors = [];
    for (const name of ["samples", "behaviours"]) cpSync(name, join(this.folder, name), { recursive: true });
    cpSync("tests/browser/games", this.folder, { recursive: true });
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => this.errors.push(String(error.stack)));
  }

  /**
   * @param {string} program
   * @param {string[]} words
   * @param {Record<string, string>} variables
   */
  async start(program, words, variables = {}) {
    this.process = spawn(program, words, { cwd: this.folder, env: { ...process.env, ...variables } });
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on("data", (text) => (this.output += text));
    const address = await this.printed(/http:\/\/127\.0\.0\.1:\d+\/\w+\//);
    this.page.on("request", (request) => request.url().startsWith(address) || this.errors.push(request.url()));
    await this.page.goto(address);
    await this.page.locator("#tick").waitFor();
  }

  /** @param {...string} words */
  play(...words) {
    return this.start(join(BUILD, "tino"), ["play", ...words]);
  }

  /** @param {RegExp} pattern */
  async printed(pattern) {
    return (await until(`${pattern} in the output`, () => this.output.match(pattern)))[0];
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  /**
   * @param {string} name
   * @param {string | RegExp} old
   * @param {string} replacement
   */
  edit(name, old, replacement) {
    const text = this.read(name).replace(old, replacement);
    if (text === this.read(name)) throw new Error(`${name} has no ${old}`);
    this.write(name, text);
  }

  /**
   * Waits for an element with this text.
   * @param {string} selector
   * @param {string | RegExp} [hasText]
   */
  async sees(selector, hasText) {
    const element = this.page.locator(selector, { hasText }).first();
    await element.waitFor();
    return element;
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} [hasText]
   */
  async click(selector, hasText) {
    await (await this.sees(selector, hasText)).click();
  }

  /** @param {string} name such as "guard 2" */
  async choose(name) {
    await this.click("button.agent .name", new RegExp(`^${name}$`));
    await this.sees("#agent-name", new RegExp(`^${name}$`));
  }

  async pause() {
    await this.click("#pause");
    await this.sees("#mode", "paused");
  }

  async tick() {
    return Number(await this.page.textContent("#tick"));
  }

  /** Waits for the game to go on. */
  async goesOn() {
    const before = await this.tick();
    await until("more ticks", async () => (await this.tick()) > before + 5);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async set(name, text) {
    const input = await this.sees(`.variable[data-name="${name}"] input`);
    await input.fill(text);
    await input.press("Enter");
  }

  /** @param {string} name */
  value(name) {
    return this.page.inputValue(`.variable[data-name="${name}"] input`);
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    const child = this.process;
    if (child && child.exitCode === null && child.kill(signal)) await once(child, "exit");
  }

  async close() {
    await this.page.close();
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true });
  }
}
