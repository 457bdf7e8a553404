// A benchmark, not a test: how soon the page is ready, and how fast it plays 600x600.

import { launch, press, text, inNewContext } from "./browser/page";

const RUNS = 5;
const PLAY_MS = 3000;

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
    runs.push({ "ready, ms": Math.round(ready), "generations a second": Math.round(rate) });
  });
}
await browser.close();
console.table(runs);
