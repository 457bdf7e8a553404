// Opens the page from disk in Chromium, or in Firefox with BROWSER=firefox, and
// watches for what must never happen.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

import { FRESH_PAGE } from "../../build/paths";

export const ADDRESS = pathToFileURL(FRESH_PAGE).href;
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
/** A projector at 200% zoom. */
export const ZOOMED = { viewport: { width: 640, height: 360 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

export const IS_FIREFOX = process.env.BROWSER === "firefox";

export function launch() {
  const names = IS_FIREFOX ? ["firefox", "firefox-esr"] : ["chromium"];
  const variable = names[0].toUpperCase();
  const folders = process.env.PATH.split(delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(executablePath, `put ${names[0]} on the path, or set ${variable} to its file`);
  // Playwright is held at 1.64: later ones send a command that Firefox ESR 153 does not know.
  const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
  return IS_FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs })
    : chromium.launch({ executablePath });
}

/** Runs `use` on a fresh page. A console error, an exception or a request then fails the test. */
export async function inNewContext(browser, { hash = "", address = ADDRESS, ...options }, use) {
  const context = await browser.newContext({ ...PROJECTOR, reducedMotion: "reduce", ...options });
  const faults = [];
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(`console: ${message.text()}`);
  });
  context.on("weberror", (error) => faults.push(`exception: ${error.error().stack}`));
  context.on("request", (request) => {
    const url = request.url();
    if (url !== address && !/^(blob|data):/.test(url)) faults.push(`request: ${url}`);
  });
  try {
    const page = await context.newPage();
    await page.goto(address + hash);
    await page.waitForSelector("body.ready");
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const described = serious.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
  );
  assert.deepEqual(described, []);
}

export function text(page, section, key) {
  return page.locator(`${section} [data-text="${key}"]`).first().textContent();
}

export function press(page, section, name) {
  return page.locator(section).getByRole("button", { name, exact: true }).click();
}

/** The values that a grid shows, as rows of digits. */
export function values(page, selector) {
  return page.locator(selector).evaluate((grid) => {
    const digits = [...grid.querySelectorAll(".cells i")]
      .map((cell) => cell.dataset.value)
      .join("");
    return digits.match(new RegExp(`.{${grid.style.getPropertyValue("--columns")}}`, "g"));
  });
}

/** The middle of a cell, for `click` and `tap`. */
export async function at(locator, [row, column]) {
  const position = await locator.evaluate(
    (grid, [row, column]) => ({
      x: ((column + 0.5) * grid.clientWidth) / grid.style.getPropertyValue("--columns"),
      y: ((row + 0.5) * grid.clientHeight) / grid.style.getPropertyValue("--rows"),
    }),
    [row, column],
  );
  return { position };
}

export function isOnScreen(locator) {
  return locator.evaluate((shown) => {
    const { top, bottom } = shown.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });
}

export async function drag(locator, from, to) {
  const [source, target] = [await at(locator, from), await at(locator, to)];
  await locator.dragTo(locator, {
    sourcePosition: source.position,
    targetPosition: target.position,
  });
}

/** As though the reader had typed the link into the address bar. */
export function follow(page, hash) {
  return page.evaluate(
    (hash) =>
      new Promise((followed) => {
        addEventListener("hashchange", () => followed(null));
        location.hash = hash;
      }),
    hash,
  );
}
