// The race is only honest if the flag reaches the library's loops in one build, and not the other.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { embeddedWasm } from "../build/html";
import { FRESH_PAGE, read } from "../build/paths";

/** How often the bytes of the instruction `i8x16.add` occur. A few may be chance. */
function vectorAdditions(build) {
  const wasm = gunzipSync(Buffer.from(embeddedWasm(read(FRESH_PAGE), build), "base64"));
  return wasm.toString("latin1").split("\xfd\x6e").length - 1;
}

test("only the build with SIMD adds sixteen bytes at once", () => {
  assert.ok(vectorAdditions("simd") > 20, `${vectorAdditions("simd")} with SIMD`);
  assert.ok(vectorAdditions("scalar") < 3, `${vectorAdditions("scalar")} without`);
});
