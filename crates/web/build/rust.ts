// Compiles this crate to WebAssembly.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { gzipSync } from "node:zlib";

import type { Build } from "../page/engine/builds";
import { REPOSITORY, TARGET, WEB } from "./paths";

const WASM = "wasm32-unknown-unknown";

/**
 * Link-time optimisation vectorises all the crates in the last step, so only that step needs the
 * SIMD flag. Both builds then start from the same compiled library, which is compiled only once.
 * That step must optimise for speed, or it vectorises nothing.
 */
const ARGUMENTS: Record<Build, string[]> = {
  scalar: ["--no-default-features", "--", "-Copt-level=3"],
  simd: ["--", "-Copt-level=3", "-Ctarget-feature=+simd128"],
};

/** Returns the build in the form that `unpack` reads. */
export function compileRust(build: Build): string {
  // A panic's message holds its file's path, which must not name this machine or its registry.
  const folders = [REPOSITORY, ...dependencyFolders()];
  const flags = folders.map((folder) => `--remap-path-prefix=${folder}=.`);
  const args = ["rustc", "--profile", "page", "--target", WASM, "--target-dir", TARGET];
  const { status } = spawnSync("cargo", [...args, "--example", "boundary", ...ARGUMENTS[build]], {
    cwd: WEB,
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
    stdio: "inherit",
  });
  if (status !== 0) throw new Error(`cargo failed. It needs \`rustup target add ${WASM}\`.`);

  const wasm = readFileSync(join(TARGET, WASM, "page", "examples", "boundary.wasm"));
  const leaked = folders.find((folder) => wasm.includes(`${folder}${sep}`));
  if (leaked !== undefined) throw new Error(`the WebAssembly holds the path ${leaked}`);
  return gzipSync(wasm, { level: 9 }).toString("base64");
}

/** Where cargo has unpacked the crates from a registry. */
function dependencyFolders(): string[] {
  const args = ["metadata", "--quiet", "--format-version", "1", "--filter-platform", WASM];
  const metadata = execFileSync("cargo", args, { cwd: WEB, encoding: "utf8", maxBuffer: Infinity });
  const { packages } = JSON.parse(metadata) as {
    packages: { source: string | null; manifest_path: string }[];
  };
  const fetched = packages.filter(({ source }) => source !== null);
  return [...new Set(fetched.map(({ manifest_path }) => dirname(dirname(manifest_path))))];
}
