// Starts the Rust, and then each section in reading order.

import { address } from "./address";
import { compile } from "./engine/embedded";
import { Engine } from "./engine/instance";
import { Lesson } from "./lesson";
import { eightSlices } from "./sections/eight-slices";
import { mistakes } from "./sections/mistakes";
import { ownFile } from "./sections/own-file";
import { problem } from "./sections/problem";
import { race } from "./sections/race";
import { shapes } from "./sections/shapes";
import { slicesToTry } from "./sections/slices-to-try";
import { twoBits } from "./sections/two-bits";
import { contents } from "./widgets/contents";
import { find } from "./widgets/dom";
import { notify } from "./widgets/notice";
import { messageOf } from "./wording";

async function main(): Promise<void> {
  // A browser saves the page as it is on the screen, so a saved copy first goes back to the start.
  const content = find(document, "main");
  /* eslint-disable no-restricted-properties -- This is our own markup, before any reader's text. */
  if (content.dataset.start === undefined) content.dataset.start = content.innerHTML;
  else content.innerHTML = content.dataset.start;
  /* eslint-enable no-restricted-properties */
  document.body.classList.remove("ready");

  const lesson = new Lesson(await Engine.start(await compile("simd")));
  problem(find(document, "#problem"), lesson);
  eightSlices(find(document, "#eight-slices"), lesson);
  slicesToTry(find(document, "#slices-to-try"), lesson);
  shapes(find(document, "#shapes"), lesson);
  twoBits(find(document, "#two-bits"), lesson);
  mistakes(find(document, "#mistakes"), lesson);
  ownFile(find(document, "#own-file"), lesson);
  race(find(document, "#race"), lesson);
  contents(find(document, "nav"));
  address(lesson);
  document.body.classList.add("ready");
  performance.mark("ready");
}

main().catch((cause: unknown) => {
  const advice = "They need a recent browser with WebAssembly and its SIMD instructions.";
  notify(`error: the diagrams did not start (${messageOf(cause)}). ${advice}`, "error");
  console.error(cause);
});
