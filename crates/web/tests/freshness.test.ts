// The committed page is fresh. That check fails for what a reader could notice, and for nothing else.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { embeddedWasm } from "../build/html";
import { FRESH_PAGE, PAGE, read } from "../build/paths";
import { staleness } from "./freshness";

const page = read(FRESH_PAGE);

function withWasm(build, change) {
  const packed = embeddedWasm(page, build);
  const wasm = gunzipSync(Buffer.from(packed, "base64")).toString("latin1");
  assert.notEqual(change(wasm), wasm);
  return page.replace(packed, gzipSync(Buffer.from(change(wasm), "latin1")).toString("base64"));
}

test("docs/index.html is up to date", async () => {
  assert.equal(await staleness(read(PAGE), page), null, "run: npm --prefix crates/web run page");
});

test("other bytes that give the same answers are still fresh", async () => {
  const emptyCustomSection = "\x00\x02\x01x";
  assert.equal(
    await staleness(
      withWasm("simd", (wasm) => wasm + emptyCustomSection),
      page,
    ),
    null,
  );
});

test("other text, other code in a listing and another script are stale", async () => {
  for (const part of ["Life in eight slices", "padded.<span", "requestAnimationFrame"]) {
    assert.match(await staleness(page.replace(part, `x${part}`), page), /text or code differs/);
  }
});

test("another answer is stale", async () => {
  const old = withWasm("simd", (wasm) => wasm.replace("is born", "is torn"));
  assert.match(await staleness(old, page), /its answer to .* differs/);
});

test("a build that does not run is stale", async () => {
  const old = withWasm("scalar", (wasm) => wasm.slice(0, 1000));
  assert.match(await staleness(old, page), /scalar build does not run/);
});
