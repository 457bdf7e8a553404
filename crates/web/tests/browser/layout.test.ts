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

scenario(
  "a handout keeps each heading with its figure",
  { chromiumOnly: "print" },
  async (page) => {
    await page.emulateMedia({ media: "print" });
    // Columns break by the same rules as pages do, and a script can see where.
    for (const height of [940, 1000, 1050, 1100]) {
      const parted = await page.locator("main").evaluate((main, height) => {
        main.style.cssText = `width: 720px; height: ${height}px; columns: 720px; column-gap: 0; column-fill: auto`;
        const [sheets, parts] = [
          new Map(),
          [...main.querySelectorAll(":is(section, .topic) > :is(h2, h3, figure, .wide, pre)")],
        ];
        for (const part of parts) {
          const { left, width } = [...part.getClientRects()].at(-1) ?? {};
          sheets.set(
            part,
            Math.floor((left + width / 2 - main.getBoundingClientRect().left) / 720),
          );
        }
        return parts
          .filter(
            (part, index) =>
              part.matches("h2, h3") && sheets.get(part) !== sheets.get(parts[index + 1]),
          )
          .map(({ textContent }) => textContent);
      }, height);
      assert.deepEqual(parted, [], `on sheets of ${height} pixels`);
    }
  },
);

scenario(
  "a handout shows no times of a race that has not run",
  { chromiumOnly: "print" },
  async (page) => {
    const shown = () => page.locator("#race figure").innerText();
    assert.match(await shown(), /\?/);
    await page.emulateMedia({ media: "print" });
    assert.doesNotMatch(await shown(), /\?|Each bar/);
    assert.match(await shown(), /fused/);
  },
);

scenario(
  "a handout of a dark page is light",
  { chromiumOnly: "print", colorScheme: "dark" },
  async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.equal(
      await page.locator("body").evaluate((it) => getComputedStyle(it).color),
      "rgb(31, 36, 48)",
    );
    const isInkDark = () => {
      const canvas = document.querySelector("#problem canvas");
      return canvas.getContext("2d").getImageData(7, 0, 1, 1).data[0] < 100;
    };
    await page.waitForFunction(isInkDark);
  },
);

scenario("a very thin field fits into the window, and can be seen", {}, async (page) => {
  for (const size of ["600-1", "1-600", "600-6"]) {
    await follow(page, `#problem?blank=${size}&on=field`);
    for (const selector of ["#problem .field", ".right-field"]) {
      const { height, width } = await page.locator(selector).boundingBox();
      const what = `${selector} of ${size} is ${height}x${width}`;
      assert.ok(height < PROJECTOR.viewport.height && Math.min(height, width) >= 3.5, what);
    }
  }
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
