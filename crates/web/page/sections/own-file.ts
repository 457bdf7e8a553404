// Section 6: the reader's photograph or pattern, and its population.

import { sizeOf } from "../cells";
import { BackgroundEngine } from "../engine/background";
import { compile } from "../engine/embedded";
import { type Answer, Refusal } from "../engine/questions";
import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { Timeline } from "../timeline";
import { Board } from "../widgets/board";
import { element, fill, find } from "../widgets/dom";
import { Player } from "../widgets/player";
import { plot } from "../widgets/plot";
import { messageOf, numeral, sizeName } from "../wording";
import { pace } from "./problem";

const FIRST_PICTURE = "Water and mountains";

export function ownFile(root: HTMLElement, { engine, catalogue }: Lesson): void {
  const timeline = new Timeline(engine, ["0"]);
  const populations: number[] = [];
  const board = new Board(find(root, ".picture"));
  const player = new Player(find(root, ".player"), {
    position: () => timeline.now.value.generation,
    last: () => Infinity,
    goTo: (generation) => timeline.goTo(generation),
    stepsPerSecond: () => pace(timeline.now.value.cells),
  });
  watch([timeline.now], () => {
    const { cells, generation, population } = timeline.now.value;
    populations.length = generation;
    populations.push(population);
    board.draw("The picture as a field", cells);
    plot(find(root, ".plot"), populations);
    fill(root, { generation: numeral(generation), population: numeral(population) });
    player.refresh();
  });

  const tell = (kind: "news" | "error", ...lines: string[]): void =>
    find(root, ".notes").replaceChildren(
      ...lines.map((line) => element("p", { class: kind }, line)),
    );

  // Each file gets its own worker, so that a huge or broken one cannot harm the page.
  let reader: BackgroundEngine | undefined;
  async function load(
    name: string,
    read: (reader: BackgroundEngine) => Promise<Answer<"file">>,
  ): Promise<void> {
    player.pause();
    tell("news", "Reading…");
    const module = await compile("simd");
    reader?.stop();
    reader = new BackgroundEngine(module);
    try {
      const { name, field, notes } = await read(reader);
      timeline.load(field.cells);
      const title = `${name}: ${sizeName(sizeOf(field.cells))} cells`;
      tell("news", title, ...notes.map((note) => `note: ${note}`));
    } catch (cause) {
      const failure = `${name}: could not be read (${messageOf(cause)})`;
      tell("error", `error: ${cause instanceof Refusal ? cause.message : failure}`);
    }
    reader.stop();
  }

  void load(FIRST_PICTURE, async (reader) => {
    const field = await reader.ask("demo", { name: "landscape" });
    return { name: FIRST_PICTURE, field, notes: [] };
  });
  onFile(root, (file) => {
    const contents = file.size <= catalogue.mostFileBytes ? file : undefined;
    const question = { name: file.name, length: file.size };
    void load(file.name, (reader) => reader.ask("file", question, contents));
  });
}

/** A file may be dropped anywhere, because a near miss would make the browser leave the page. */
function onFile(root: HTMLElement, take: (file: File) => void): void {
  const input = find(root, "input[type=file]", HTMLInputElement);
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    // Otherwise choosing the same file again would do nothing.
    input.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  addEventListener("dragleave", () => root.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    find(root, "figure").scrollIntoView({ block: "nearest" });
    take(file);
  });
}
