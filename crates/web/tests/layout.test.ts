// The whole page at both widths, in light and dark, from disk and from a static host.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { FRESH_PAGE, read } from "../build/paths";
import { assertAccessible, launch, PHONE, press, PROJECTOR, withPage } from "./browser";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

for (const device of [PHONE, PROJECTOR]) {
  const { width } = device.viewport;
  for (const colorScheme of ["light", "dark"]) {
    test(`${width} pixels wide and ${colorScheme}, it has no serious accessibility finding`, () =>
      withPage(browser, { ...device, colorScheme }, async (page) => {
        for (const summary of await page.locator("summary").all()) await summary.click();
        await assertAccessible(page);
      }));
  }

  test(`${width} pixels wide, no field makes it scroll sideways`, () =>
    withPage(browser, device, async (page) => {
      await press(page, "#mistakes", "on your field");
      await page.locator(".as-written summary").click();
      for (const example of [
        "demo=block",
        "demo=gosper-gun",
        `field=${"1".repeat(900)}`,
        "field=1-1-1",
      ]) {
        await page.goto(`${page.url().split("#")[0]}#problem?${example}`);
        assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width, example);
      }
    }));
}

test("a static host is asked for the page and nothing else", async () => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(read(FRESH_PAGE));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}/class/index.html`;
  await withPage(browser, { address }, (page) =>
    page.getByText("Water and mountains: 600×600").waitFor(),
  ).finally(() => server.close());
  assert.deepEqual(asked, ["/class/index.html"]);
});
