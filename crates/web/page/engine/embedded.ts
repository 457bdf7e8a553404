// What the build put into the page for later use: the WebAssembly and the worker's script.

import { find } from "../widgets/dom";
import { type Build, unpack } from "./builds";

const compiled: Partial<Record<Build, Promise<WebAssembly.Module>>> = {};
let workerAddress: string | undefined;

export function compile(build: Build): Promise<WebAssembly.Module> {
  return (compiled[build] ??= unpack(find(document, `#wasm-${build}`).textContent));
}

export function startWorker(): Worker {
  const script = find(document, "#worker").textContent;
  workerAddress ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Worker(workerAddress);
}
