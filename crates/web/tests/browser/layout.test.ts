// The whole page: at each width, in light and dark, on paper, saved, and from a static host.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { FRESH_PAGE, read, TARGET } from "../../build/paths";
import {
  assertAccessible,
  follow,
  PHONE,
  press,
  PROJECTOR,
  scenario,
  text,
  withPage,
  ZOOMED,
} from "./scenario";

for (const device of [PHONE, PROJECTOR]) {
  const { width } = device.viewport;
  for (const colorScheme of ["light", "dark"]) {
    const chromiumOnly = colorScheme === "dark" && "a change of preferences";
    scenario(
      `${width} pixels wide and ${colorScheme}, it has no serious accessibility finding`,
      { ...device, colorScheme, chromiumOnly },
      async (page) => {
        for (const summary of await page.locator("summary").all()) await summary.click();
        await assertAccessible(page);
      },
    );
  }
}

scenario("at no width does a field make it scroll sideways", {}, async (page) => {
  await page.locator(".as-written summary").click();
  const fields = ["demo=block", "demo=gosper-gun", `field=${"1".repeat(900)}`, "field=1-1-1"];
  for (const field of fields) {
    await follow(page, `#problem?${field}&on=field&a=4,6,6&b=6,1`);
    for (const width of [320, 360, 640, 736, 760, 780, 896, 1280]) {
      await page.setViewportSize({ width, height: 720 });
      const extra = await page.locator("html").evaluate((it) => it.scrollWidth - it.clientWidth);
      assert.equal(extra, 0, `${field} at ${width} pixels`);
    }
  }
});

scenario("at 200% zoom, a picture and its Play button are seen together", ZOOMED, async (page) => {
  await page.getByText("Water and mountains: 600×600").waitFor();
  const tabs = await page.locator("nav").boundingBox();
  for (const section of ["#problem", "#own-file"]) {
    const [picture, play] = await Promise.all(
      [".board", ".primary"].map((part) => page.locator(`${section} ${part}`).boundingBox()),
    );
    const bottom = Math.max(picture.y + picture.height, play.y + play.height);
    assert.ok(bottom - picture.y + tabs.height <= ZOOMED.viewport.height, section);
  }
});

scenario("a handout keeps its bars, and cuts no grid", { chromiumOnly: "print" }, async (page) => {
  await page.emulateMedia({ media: "print" });
  const bar = await page
    .locator(".lap i")
    .first()
    .evaluate((it) => getComputedStyle(it).printColorAdjust);
  assert.equal(bar, "exact");
  const cuttable = await page.locator(".grid, .board").evaluateAll((grids) => {
    const kept = [...document.querySelectorAll("main *")].filter(
      (it) => getComputedStyle(it).breakInside === "avoid",
    );
    return grids.filter((grid) => !kept.some((it) => it.contains(grid))).length;
  });
  assert.equal(cuttable, 0);
});

scenario("a saved copy has each control once, and works", {}, async (page) => {
  const controls = (page) => page.locator("button").count();
  await press(page, "#problem", "acorn");
  const copy = join(TARGET, `saved-${process.pid}.html`);
  writeFileSync(copy, await page.content());
  await withPage({ address: pathToFileURL(copy).href }, async (saved) => {
    await saved.waitForFunction("performance.getEntriesByName('ready').length");
    assert.equal(await controls(saved), await controls(page));
    await press(saved, "#problem", "Step");
    assert.equal(await text(saved, "#problem", "generation"), "1");
  }).finally(() => rmSync(copy));
});

test("a static host is asked for the page and nothing else", async () => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(read(FRESH_PAGE));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}/class/index.html`;
  await withPage({ address }, (page) =>
    page.getByText("Water and mountains: 600×600").waitFor(),
  ).finally(() => server.close());
  assert.deepEqual(asked, ["/class/index.html"]);
});
