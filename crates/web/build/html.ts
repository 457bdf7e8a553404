// Puts the text, the style, the scripts and the WebAssembly into one file.

import { createHash } from "node:crypto";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { type Build, BUILDS } from "../page/engine/builds";
import { LISTINGS } from "./listings";
import { read, REPOSITORY, WEB } from "./paths";

const SOURCE = join(WEB, "page");
const EMBEDDED_WASM = /(<script type="text\/plain" id="wasm-(\w+)">)([^<]*)/g;

export function assemble(wasm: Record<Build, string>): string {
  const script = bundle("main.ts");
  const parts: Record<string, (name: string) => string | undefined> = {
    policy: () => `<meta http-equiv="Content-Security-Policy" content="${policy(script)}" />`,
    style: () => `<style>${bundle("style/index.css")}</style>`,
    section: (name) => expand(read(SOURCE, "sections", `${name}.html`)),
    listing: (name) => LISTINGS[name]?.(),
    repository,
    scripts: () =>
      [
        ...BUILDS.map(
          (build) => `<script type="text/plain" id="wasm-${build}">${wasm[build]}</script>`,
        ),
        `<script type="text/plain" id="worker">${bundle("engine/worker.ts")}</script>`,
        `<script>${script}</script>`,
      ].join("\n"),
  };
  const expand = (html: string): string =>
    html.replace(/<!-- insert (\w+) ?(\S*) -->/g, (comment, kind: string, name: string) => {
      const part = parts[kind]?.(name);
      if (part === undefined) throw new Error(`there is nothing for ${comment}`);
      return part;
    });
  const notice = "<!-- Generated from crates/web. See docs/page.md. -->";
  return expand(read(SOURCE, "index.html")).replace("\n", `\n${notice}\n`);
}

function repository(): string {
  const address = /^repository = "([^"<>&]+)"/m.exec(read(REPOSITORY, "Cargo.toml"))?.[1];
  return address
    ? `Get a copy of veclife from <a href="${address}">${address}</a>.`
    : "veclife has no public address yet, so ask whoever gave you this page for a copy of it.";
}

export function embeddedWasm(html: string, build: Build): string {
  return [...html.matchAll(EMBEDDED_WASM)].find((match) => match[2] === build)?.[3] ?? "";
}

export function withoutWasm(html: string): string {
  return html.replace(EMBEDDED_WASM, "$1");
}

/** The browser itself then refuses any request, and any script but ours. */
function policy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
  ].join("; ");
}

function bundle(entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [join(SOURCE, entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target: ["chrome117", "firefox117", "safari16.4"],
  });
  return outputFiles.map(({ text }) => text).join("");
}
