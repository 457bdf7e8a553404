// Builds the page. With --check, docs/index.html stays as it is, for the tests to compare.

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

import { assemble } from "./html";
import { FRESH_PAGE, PAGE } from "./paths";
import { compileRust } from "./rust";

const MOST_BYTES = 1_250_000;

const { values: flags } = parseArgs({
  options: { check: { type: "boolean" } },
});

const fresh = assemble({ scalar: compileRust("scalar"), simd: compileRust("simd") });
const bytes = Buffer.byteLength(fresh);
if (bytes >= MOST_BYTES)
  throw new Error(`the page has ${bytes} bytes, and must stay under ${MOST_BYTES}`);
writeFileSync(FRESH_PAGE, fresh);
if (!flags.check) writeFileSync(PAGE, fresh);
console.log(`The page has ${bytes} bytes.`);
