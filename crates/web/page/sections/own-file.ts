// Section 7: the reader's photograph or pattern, and its population.

import { sizeOf } from "../cells";
import { BackgroundEngine } from "../engine/background";
import { compile } from "../engine/embedded";
import { type Answer, Refusal, type Rows } from "../engine/questions";
import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { beginning, Timeline } from "../timeline";
import { Board } from "../widgets/board";
import { element, fill, find, withCode } from "../widgets/dom";
import { Player } from "../widgets/player";
import { plot } from "../widgets/plot";
import { numeral, sizeName } from "../wording";
import { pace } from "./problem";

const FIRST_PICTURE = "Water and mountains";
const MOST_ZOOM = 16;
const FEWEST_SHOWN = 32;

export function ownFile(root: HTMLElement, { engine, catalogue }: Lesson): void {
  const timeline = new Timeline(engine, ["0"]);
  const populations: number[] = [];
  let zoom = 1;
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
    // It only zooms out, or the picture would jump to and fro.
    zoom = Math.min(generation === 0 ? MOST_ZOOM : zoom, closestZoom(cells));
    const shown = middle(cells, zoom);
    board.draw("The picture as a field", shown);
    fill(root, { zoom: zoom > 1 ? `showing the middle ${sizeName(sizeOf(shown))}` : "" });
    plot(find(root, ".plot"), populations);
    fill(root, { generation: numeral(generation), population: numeral(population) });
    player.refresh();
  });

  const tell = (kind: "news" | "error", ...lines: string[]): void =>
    find(root, ".notes").replaceChildren(
      ...lines.map((line) => element("p", { class: kind }, ...withCode(line))),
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
      timeline.load(beginning(field.cells));
      const title = `${name}: ${sizeName(sizeOf(field.cells))} cells`;
      tell("news", title, ...notes.map((note) => `note: ${note}`));
    } catch (cause) {
      const failure = `${name}: the browser could not read it. It may be a folder, or too large`;
      tell("error", `error: ${cause instanceof Refusal ? cause.message : failure}`);
      find(root, ".notes").scrollIntoView({ block: "nearest" });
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

/** The largest zoom, of 1, 2, 4 and so on, at which no live cell is cut off. */
function closestZoom(cells: Rows): number {
  const [height, width] = sizeOf(cells);
  const fromMiddle = (index: number, length: number): number =>
    Math.abs((2 * index + 1) / length - 1);
  let reach = FEWEST_SHOWN / Math.min(height, width);
  cells.forEach((row, index) => {
    const ends = [row.indexOf("1"), row.lastIndexOf("1")];
    if (ends[0] === -1) return;
    reach = Math.max(
      reach,
      fromMiddle(index, height),
      ...ends.map((end) => fromMiddle(end, width)),
    );
  });
  return 2 ** Math.max(0, Math.floor(-Math.log2(reach)));
}

function middle(cells: Rows, zoom: number): Rows {
  const [top = 0, left = 0] = sizeOf(cells).map((side) => Math.floor((side - side / zoom) / 2));
  return cells.slice(top, cells.length - top).map((row) => row.slice(left, row.length - left));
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
