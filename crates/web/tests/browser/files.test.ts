// The reader's own file: good files, bad files, and names that look like HTML.

import assert from "node:assert/strict";

import { sampleFiles } from "../samples";
import { assertAccessible, isOnScreen, press, scenario, text, ZOOMED } from "./scenario";

/** Waits for the page's word on a file, and returns it. */
async function verdict(page, name) {
  const notes = page.locator("#own-file .notes", { hasText: name });
  await notes.waitFor();
  return notes.textContent();
}

async function choose(page, name, bytes) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) };
  await page.locator("input[type=file]").setInputFiles(file);
  return verdict(page, name);
}

/** Drops the file that a function makes in the page. */
async function drop(page, makeFile) {
  const file = await page.evaluateHandle(makeFile);
  const dataTransfer = await page.evaluateHandle((file) => {
    const transfer = new DataTransfer();
    transfer.items.add(file);
    return transfer;
  }, file);
  await page.dispatchEvent("#own-file figure", "drop", { dataTransfer });
  return verdict(page, await file.evaluate(({ name }) => name));
}

scenario("each kind of file is read or refused, and the page lives on", {}, async (page) => {
  const expected = {
    "glider.rle": /^glider.rle: 600×600 cells$/,
    "glider.cells": /600×600 cells$/,
    "glider.lif": /600×600 cells$/,
    "bounded.rle": /5×7 cells/,
    "problem.txt": /2×3 cells/,
    "array.npy": /2×3 cells/,
    "labelled.csv": /2×3 cells.*note: line 1/,
    "landscape.png": /600×600 cells$/,
    "halves.jpg": /^halves.jpg: \d+×\d+ cells$/,
    "highlife.rle": /^error: highlife.rle: line 1, column \d+: .*B36/,
    "huge.rle": /^error: huge.rle: .* past this page's limit of 600x600; the command veclife run/,
    "long.rle": /^error: long.rle: a field of 1x601 is past this page's limit of 600x600/,
    "ragged.txt": /^error: ragged.txt: line 2, column 1: found a row of 2 cells/,
    "nothing.json": /^error: nothing.json: found a field of 0x0/,
    "empty.txt": /^error: empty.txt: .*empty/,
    "animation.gif": /^error: animation.gif: found a file of the kind GIF/,
    "letter.txt": /"Dear reader,", expected a PNG or JPEG picture, a Life pattern or an array$/,
    "flat.txt": /found "0", expected the field's height, at least 1$/,
    "cut-landscape.png": /^error: cut-landscape.png: the PNG is truncated[^:]*$/,
    "cut-halves.jpg": /^error: cut-halves.jpg: the JPEG is truncated[^:]*$/,
    "vast.png": /past the limit of 64 million pixels/,
  };
  const files = sampleFiles();
  for (const [name, message] of Object.entries(expected)) {
    const said = await choose(page, name, files.get(name));
    assert.match(said, message);
    assert.doesNotMatch(said, /`|H W k|360000/);
  }
  await press(page, "#own-file", "Step");
  assert.equal(await text(page, "#own-file", "generation"), "1");
  await assertAccessible(page);
});

scenario("a dropped photograph is scaled, dithered, evolved and plotted", {}, async (page) => {
  const said = await drop(page, async () => {
    const canvas = new OffscreenCanvas(1600, 1200);
    const context = canvas.getContext("2d");
    context.fillStyle = "#c0c0c0";
    context.fillRect(0, 0, 1600, 1200);
    return new File([await canvas.convertToBlob({ type: "image/jpeg" })], "grey.jpg");
  });
  assert.equal(said, "grey.jpg: 450×600 cells");
  const start = await text(page, "#own-file", "population");
  const black = await page.locator(".picture canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, 600, 450);
    return data.filter((byte, index) => index % 4 === 3 && byte === 255).length;
  });
  assert.equal(black.toLocaleString("en"), start);
  assert.ok(Math.abs(black / (450 * 600) - 0.25) < 0.01, "a quarter of a light grey is black");

  await press(page, "#own-file", "Play");
  await page.locator('#own-file [data-text="generation"]', { hasText: /\d\d/ }).waitFor();
  await press(page, "#own-file", "Pause");
  const now = await text(page, "#own-file", "population");
  assert.notEqual(now, start);
  assert.ok(
    (await page.locator(".plot").getAttribute("aria-label")).includes(`from ${start} to ${now}`),
  );
  assert.match(await page.locator(".curve").getAttribute("d"), /^M[^L]+(L[^L]+){10,}$/);
});

scenario("a file past the limit is refused by its size", {}, async (page) => {
  const said = await drop(page, () => new File([new Uint8Array(65 * 2 ** 20)], "film.png"));
  assert.match(said, /^error: film.png: a file of 68157440 bytes is past the limit of 64 MiB$/);
});

scenario("a file's name and contents stay text", {}, async (page) => {
  assert.match(await choose(page, "<i>good.txt", "##\n##\n"), /^<i>good.txt: 2×2/);
  assert.match(await choose(page, "<i>bad.txt", "<b>bold</b>"), /^error: <i>bad.txt: .*<b>bold/);
  assert.equal(await page.locator("#own-file .notes p *").count(), 0);
});

scenario("a backtick of the file's own is shown", {}, async (page) => {
  assert.match(await choose(page, "tick.txt", "a `b` c"), /found "a `b` c"/);
});

for (const colorScheme of ["light", "dark"]) {
  const chromiumOnly = colorScheme === "dark" && "a change of preferences";
  scenario(
    `in ${colorScheme} colours, the lines are faint and nothing glares`,
    { colorScheme, chromiumOnly },
    async (page) => {
      await choose(page, "glider.rle", sampleFiles().get("glider.rle"));
      const grey = async (selector, property) => {
        const colour = await page
          .locator(selector)
          .first()
          .evaluate((it, property) => getComputedStyle(it)[property], property);
        return Number(colour.match(/\d+/g)[1]);
      };
      const paper = await grey(".picture", "backgroundColor");
      assert.ok(Math.abs(paper - (await grey(".picture .lines i", "borderRightColor"))) < 50);
      assert.ok(paper - (await grey("body", "backgroundColor")) < 150);
      assert.ok(paper - (await grey(".picture", "color")) > 150, "black is still alive");
    },
  );
}

scenario("a small pattern is shown large", {}, async (page) => {
  await choose(page, "glider.rle", sampleFiles().get("glider.rle"));
  assert.equal(await text(page, "#own-file", "zoom"), "showing the middle 38×38");
});

scenario("in a small window, a dropped file's error is on the screen", ZOOMED, async (page) => {
  await page.getByText("Water and mountains: 600×600").waitFor();
  await drop(page, () => new File(["?"], "odd.txt"));
  assert.ok(await isOnScreen(page.locator("#own-file .error")));
});
