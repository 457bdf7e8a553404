// Opens the page from disk in Chromium, and watches for what must never happen.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { FRESH_PAGE } from "../build/paths";

export const ADDRESS = pathToFileURL(FRESH_PAGE).href;
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "put chromium on the path, or set CHROMIUM to its file");
  return chromium.launch({ executablePath });
}

/** Runs `use` on a fresh page. A console error, an exception or a request then fails the test. */
export async function withPage(browser, { hash = "", address = ADDRESS, ...options }, use) {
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
