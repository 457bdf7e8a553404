import { readFileSync } from "node:fs";
import { join } from "node:path";

export const WEB = join(import.meta.dirname, "..");
export const REPOSITORY = join(WEB, "..", "..");
export const PAGE = join(REPOSITORY, "docs", "index.html");
/** Cargo's output, and the page as the last build made it. */
export const TARGET = join(REPOSITORY, "target", "web");
export const FRESH_PAGE = join(TARGET, "index.html");

export function read(...path: string[]): string {
  return readFileSync(join(...path), "utf8");
}
