// One browser for a file of tests, and a fresh page for each test.

import { after, before, test } from "node:test";

import { inNewContext, IS_FIREFOX, launch } from "./page";

export * from "./page";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

export const withPage = (options, use) => inNewContext(browser, options, use);

/** `chromiumOnly` says what Firefox's remote control lacks. */
export function scenario(name, { chromiumOnly = false, ...options }, use) {
  test(name, { skip: IS_FIREFOX && chromiumOnly }, () => withPage(options, use));
}
