// The two masks, and the field that they make.

import { valueAt } from "../../cells";
import type { Rows } from "../../engine/questions";
import { fill, find } from "../../widgets/dom";
import { Grid } from "../../widgets/grid";
import { choosable } from "../../widgets/pointing";
import { twins } from "../../widgets/twins";
import { counted, stateName } from "../../wording";
import type { Scene } from "./scene";

export function rule(root: HTMLElement, scene: Scene): () => void {
  const panel = (selector: string, name: string): ((rows: Rows) => void) => {
    const grid = new Grid(find(root, selector));
    const placeRing = grid.overlay("ring");
    choosable(
      grid,
      () => scene.followed,
      (cell) => scene.follow(cell),
    );
    return (rows) => {
      grid.draw(name, rows);
      placeRing(scene.followed);
    };
  };
  const drawThree = panel(".three", "The mask of three neighbours");
  const drawTwo = panel(".two", "The mask of two neighbours and alive");
  const drawNext = panel(".next", "The next generation");
  twins(root, "mask", scene.lesson.settings.mask);
  find(root, ".advance").addEventListener("click", () => scene.advance());

  return () => {
    drawThree(scene.shown.three);
    drawTwo(scene.shown.twoAndAlive);
    drawNext(scene.shown.next);
    fill(root, { fate: fate(scene) });
  };
}

function fate(scene: Scene): string {
  const { shown, followed } = scene;
  const at = (rows: Rows): number => valueAt(rows, followed);
  const truth = (rows: Rows): boolean => at(rows) === 1;
  return (
    `Cell ${scene.name(followed)} is ${stateName(at(shown.alive))} and has ` +
    `${counted(at(shown.n), "live neighbour")}. The first mask is ${truth(shown.three)} there and ` +
    `the second is ${truth(shown.twoAndAlive)}, so it will be ${stateName(at(shown.next))}.`
  );
}
