// Whether a page is out of date. The bytes of its WebAssembly change with almost every change to
// the library or the compiler, so they are not compared. Both pages answer the same questions.

import { type Build, BUILDS, unpack } from "../page/engine/builds";
import { Engine } from "../page/engine/instance";
import { embeddedWasm, withoutWasm } from "../build/html";
import { interview } from "./interview";

export async function engineOf(html: string, build: Build): Promise<Engine> {
  return Engine.start(await unpack(embeddedWasm(html, build)));
}

/** Returns the first difference that a reader could notice, or null. */
export async function staleness(old: string, fresh: string): Promise<string | null> {
  if (withoutWasm(old) !== withoutWasm(fresh)) {
    return `its text or code differs: ${contrast(withoutWasm(old), withoutWasm(fresh))}`;
  }
  const catalogue = (await engineOf(fresh, "simd")).ask("catalogue", {});
  const answers = async (html: string, build: Build): Promise<Map<string, string>> =>
    interview(await engineOf(html, build), catalogue);
  for (const build of BUILDS) {
    const expected = await answers(fresh, build);
    const found = await answers(old, build).catch(String);
    if (typeof found === "string") return `its ${build} build does not run: ${found}`;
    for (const [question, answer] of expected) {
      const oldAnswer = found.get(question) ?? "";
      if (oldAnswer !== answer)
        return `its answer to ${question.slice(0, 200)} differs: ${contrast(oldAnswer, answer)}`;
    }
  }
  return null;
}

function contrast(old: string, fresh: string): string {
  let same = 0;
  while (same < old.length && old[same] === fresh[same]) same++;
  const excerpt = (text: string): string =>
    JSON.stringify(text.slice(Math.max(0, same - 30), same + 50));
  return `\n  it has   ${excerpt(old)}\n  expected ${excerpt(fresh)}`;
}
