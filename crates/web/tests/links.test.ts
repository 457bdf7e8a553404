// A link holds a small field and the section.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible, at, launch, press, text, values, withPage } from "./browser";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function share(page, section) {
  await page.locator(`${section} .share`).click();
  await page.locator("#notice .news").waitFor();
  return new URL(page.url()).hash;
}

function follow(page, hash) {
  return page.evaluate(
    (hash) =>
      new Promise((followed) => {
        addEventListener("hashchange", () => followed(null));
        location.hash = hash;
      }),
    hash,
  );
}

test("a link opens the same field, cell and view at its section", async () => {
  let hash, shown;
  await withPage(browser, { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await press(page, "#problem", "example-2");
    await page.locator(".padded").click(await at(page.locator(".padded"), [1, 1]));
    await page.locator(".view").click(await at(page.locator(".view"), [3, 1]));
    await page.locator(".terms button").last().click();
    shown = await page.locator(".windows").ariaSnapshot();
    hash = await share(page, "#eight-slices");
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), page.url());
  });
  assert.equal(hash, "#eight-slices?field=10000-00100-00010-01110-00000&cell=3-1&view=south-east");
  await withPage(browser, { hash }, async (page) => {
    assert.equal(await page.locator(".windows").ariaSnapshot(), shown);
    const { y } = await page.locator("#eight-slices h2").boundingBox();
    assert.ok(y > 30 && y < 100, `the heading is at ${y}`);
    await page.getByRole("link", { name: "Mistakes" }).click();
    assert.equal(await text(page, "#problem", "population"), "6", "the contents keep the field");
  });
});

test("fields of every shape, demos, slices and mistakes go into a link and come back", () =>
  withPage(browser, {}, async (page) => {
    const largest = Array(64).fill("01".repeat(32)).join("-");
    const links = [
      ...["0", "1", "0110", "0-1-1", "00-00", "10-01", largest].map(
        (field) => `#problem?field=${field}`,
      ),
      "#two-bits?demo=acorn&cell=88-150",
      "#slices-to-try?demo=block&slice=1%3Ah%2B1%2C+%3A%3A-1",
      "#mistakes?demo=glider&mistake=unmasked&on=field",
    ];
    for (const link of links) {
      await follow(page, link);
      assert.equal(await share(page, link.split("?")[0]), link);
    }
    assert.equal(await text(page, ".free", "rust"), "padded.slice(s![1..7, ..;-1])");
    assert.equal((await values(page, ".wrong-field")).length, 32);

    await press(page, "#problem", "acorn");
    await press(page, "#problem", "Step");
    assert.equal(await share(page, "#problem"), "#problem?");
    assert.match(await page.locator("#notice").textContent(), /leaves out your field/);
  }));

test("a bad link gets a clear error, and changes nothing", () =>
  withPage(browser, { hash: "#problem?field=012" }, async (page) => {
    const notice = page.locator("#notice p");
    assert.match(
      await notice.textContent(),
      /^error: the link: field: line 1, column 3: found "2"/,
    );
    const refusals = {
      "#problem?field=010-01": /field: line 2, column 1: found a row of 2 cells/,
      "#problem?field=": /field: .*empty/,
      [`#problem?field=${"1".repeat(5000)}`]: /past the limit of 4096 cells/,
      [`#problem?field=${"1".repeat(500_000)}`]: /past the limit of 10000/,
      "#problem?field=11&cell=0-2": /cell: found "0-2", expected ROW-COLUMN inside the 1×2 field/,
      "#problem?field=11&view=up": /view: "up" is not a direction/,
      "#problem?field=11&field=1": /found field twice/,
      "#problem?field=11&demo=block": /both a field and a demo/,
      "#problem?demo=<i>x": /demo: "<i>x" is not a demo: expected example-1/,
      "#problem?feild=1": /"feild" is not a part of a link/,
      "#nowhere%": /"nowhere%" is not a section/,
    };
    for (const [link, message] of Object.entries(refusals)) {
      await follow(page, link);
      assert.match(await notice.textContent(), message);
      assert.equal(await text(page, "#problem", "population"), "9");
    }
    await assertAccessible(page);
    await press(page, "#notice", "Close");
    await press(page, "#problem", "Step");
    assert.equal(await text(page, "#problem", "generation"), "1");
  }));
