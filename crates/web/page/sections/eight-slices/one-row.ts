// The shift in one dimension.

import type { Rows } from "../../engine/questions";
import { watch } from "../../signal";
import { find, setVariables } from "../../widgets/dom";
import { Grid } from "../../widgets/grid";
import type { Scene } from "./scene";

export function oneRow(root: HTMLElement, scene: Scene): () => void {
  const whole = new Grid(find(root, ".whole"));
  const strip = (name: string): Grid => new Grid(find(root, `.${name} > div`));
  const strips = { west: strip("west"), own: strip("own"), east: strip("east") };
  const slider = find(root, "input", HTMLInputElement);
  const { linedUp } = scene.lesson.settings;
  slider.addEventListener("input", () => (linedUp.value = slider.value));
  watch([linedUp], () => {
    slider.value = linedUp.value;
    setVariables(root, { "lined-up": slider.valueAsNumber / 100 });
  });

  return () => {
    const { alive, padded, views } = scene.shown;
    const liveCells = alive.map((row) => row.replaceAll("0", "").length);
    const busiest = liveCells.indexOf(Math.max(...liveCells));
    const draw = (grid: Grid, name: string, rows: Rows, start: number): void =>
      grid.draw(name, rows.slice(busiest, busiest + 1), ([, column]) => ({
        border: scene.isBorder([busiest + 1, start + column]),
      }));

    draw(whole, "A padded row", padded.slice(1), 0);
    draw(strips.own, "Its cells", alive, 1);
    for (const { direction, cells, corner } of views) {
      if (direction === "west" || direction === "east") {
        draw(strips[direction], `Their ${direction} neighbours`, cells, corner[1]);
      }
    }
  };
}
