// A benchmark, not a test: how soon the page is ready, how fast it plays 600x600, and what a stroke costs there.

import { at, follow, launch, press, text, inNewContext } from "./browser/page";

const RUNS = 5;
const PLAY_MS = 3000;
const SETTLE_MS = 700;

/** The main thread's milliseconds for one drag across the field, in 30 moves of the mouse. */
async function stroke(page) {
  await follow(page, "#problem?demo=landscape");
  const field = page.locator("#problem .field");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busy = async () => {
    // The other sections follow a large field a moment later.
    await page.waitForTimeout(SETTLE_MS);
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  await field.hover(await at(field, [5, 5]));
  const { x, y, width, height } = await field.boundingBox();
  const before = await busy();
  await page.mouse.down();
  await page.mouse.move(x + width - 3, y + height - 3, { steps: 30 });
  await page.mouse.up();
  return (await busy()) - before;
}

const browser = await launch();
const runs = [];
for (let run = 0; run < RUNS; run++) {
  await inNewContext(browser, {}, async (page) => {
    const ready = await page.evaluate("performance.getEntriesByName('ready')[0].startTime");
    await page.getByText("Water and mountains: 600×600").waitFor();
    await page.locator(".picture").scrollIntoViewIfNeeded();
    await press(page, "#own-file", "Play");
    const sample = async () => [
      Number(await text(page, "#own-file", "generation")),
      performance.now(),
    ];
    const [from, began] = await sample();
    await page.waitForTimeout(PLAY_MS);
    const [to, ended] = await sample();
    const rate = ((to - from) * 1000) / (ended - began);
    await press(page, "#own-file", "Pause");
    runs.push({
      "ready, ms": Math.round(ready),
      "generations a second": Math.round(rate),
      "a stroke, ms": Math.round(await stroke(page)),
    });
  });
}
await browser.close();
console.table(runs);
