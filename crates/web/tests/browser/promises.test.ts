// Links that the releases ebcee0a and be2b97b made. Nothing here may be changed or removed.

import assert from "node:assert/strict";
import { test } from "node:test";

import { text, values, withPage } from "./scenario";

/** Each link, with the population of its field and anything else that it must show. */
const LINKS = [
  ["#problem?field=10-01", "2"],
  ["#problem?", "9"],
  [
    "#eight-slices?field=10000-00100-00010-01110-00000&cell=3-1&view=south-east",
    "6",
    async (page) => assert.match(await page.locator(".windows").ariaSnapshot(), /south-east/),
  ],
  [
    "#slices-to-try?demo=block&slice=1%3Ah%2B1%2C+%3A%3A-1",
    "4",
    async (page) => assert.equal(await page.locator(".free input").inputValue(), "1:h+1, ::-1"),
  ],
  ["#two-bits?demo=acorn&cell=88-150", "7"],
  [
    "#mistakes?demo=glider&mistake=unmasked&on=field",
    "5",
    async (page) => assert.equal((await values(page, ".wrong-field")).length, 32),
  ],
  ["#race?demo=blinker", "3"],
  ["#own-file?demo=example-2", "5"],
  [
    "#shapes?blank=100-70&drawn=0-5-5_0-5-6_0-5-7_3-9-9&generation=3&part=6-6&cell=5-6" +
      "&slices-challenge=6&slices-answer-6=-2%3A0%3A-1%2C+1%3A-1&a=2%2C3&b=3&sum=1&keepdims=True" +
      "&shapes-challenge=2&shapes-answer-2=3%2C+1&step=5&mistake=one-array&frame=1",
    "4",
    async (page) => {
      assert.equal(await text(page, ".operation", "numpy"), "a.sum(axis=1, keepdims=True)");
      assert.equal(await page.locator(".verdict.solved").count(), 2);
      assert.match(await text(page, ".windows", "cell"), /\[5,.6\]/);
      assert.equal(await page.locator("#two-bits input").inputValue(), "5");
      assert.match(await text(page, "#mistakes", "says"), /^Generation 1:/);
    },
  ],
] as const;

for (const [hash, population, check] of LINKS) {
  test(`the released link ${hash} opens`, () =>
    withPage({ hash }, async (page) => {
      assert.equal(await page.locator("#notice .error").count(), 0);
      assert.equal(await page.locator(`${hash.split("?")[0]} h2:focus`).count(), 1);
      assert.equal(await text(page, "#problem", "population"), population);
      await check?.(page);
    }));
}
