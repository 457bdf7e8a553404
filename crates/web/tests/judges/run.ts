// The real numpy, the real ndarray and the real command, for tests to hold the page against.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { read, REPOSITORY, TARGET } from "../../build/paths";

/** The program prints one JSON value on each line. */
export function run(program, args, input = "") {
  return execFileSync(program, args, {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: "pipe",
  })
    .trim()
    .split(/\r?\n/)
    .map((line) => JSON.parse(line));
}

export function python(script, questions) {
  const input = questions.map((question) => JSON.stringify(question)).join("\n");
  return run(process.env.PYTHON ?? "python3", [join(import.meta.dirname, script)], input);
}

/** Builds and runs a package with ndarray. `main` is a file of this folder, and includes `cases`. */
export function rust(main, cases) {
  const name = main.replace(".rs", "");
  const project = join(TARGET, "judges", name);
  rmSync(project, { recursive: true, force: true });
  const files = {
    "Cargo.toml": `[package]\nname = "${name}"\nedition = "2024"\n[workspace]\n[dependencies]\nndarray = "*"
[profile.dev]\ndebug = false\nincremental = false\noverflow-checks = false\n`,
    "src/main.rs": read(import.meta.dirname, main),
    "src/cases.in": cases,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  // The lock file makes it the ndarray that veclife uses.
  copyFileSync(join(REPOSITORY, "Cargo.lock"), join(project, "Cargo.lock"));
  const places = [
    "--manifest-path",
    join(project, "Cargo.toml"),
    "--target-dir",
    join(TARGET, "judges", "target"),
  ];
  return run("cargo", ["run", "--quiet", ...places]);
}
