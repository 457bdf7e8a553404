// Builds the page, and writes docs/index.html if that is out of date.
// With --check it fails instead of writing, and with --force it always writes.

import { existsSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

import { staleness } from "./freshness";
import { assemble } from "./html";
import { FRESH_PAGE, PAGE, read } from "./paths";
import { compileRust } from "./rust";

const MOST_BYTES = 1_000_000;

const { values: flags } = parseArgs({
  options: { check: { type: "boolean" }, force: { type: "boolean" } },
});

const fresh = assemble({ scalar: compileRust("scalar"), simd: compileRust("simd") });
const bytes = Buffer.byteLength(fresh);
if (bytes >= MOST_BYTES)
  throw new Error(`the page has ${bytes} bytes, and must stay under ${MOST_BYTES}`);
writeFileSync(FRESH_PAGE, fresh);

const stale = existsSync(PAGE) ? await staleness(read(PAGE), fresh) : "it is missing";
if (stale === null && !flags.force) {
  console.log("docs/index.html is up to date.");
} else if (flags.check) {
  console.error(`docs/index.html is out of date: ${stale}\nRun: npm --prefix crates/web run page`);
  process.exitCode = 1;
} else {
  writeFileSync(PAGE, fresh);
  console.log(`Wrote docs/index.html, ${bytes} bytes.`);
}
