// All eight views in a 3x3 with a hole, and their sum.

import { plus, valueAt } from "../../cells";
import type { View } from "../../engine/questions";
import { element, fill, find, setVariables } from "../../widgets/dom";
import { Grid } from "../../widgets/grid";
import { choosable, onPoint } from "../../widgets/pointing";
import type { Scene } from "./scene";

export function sum(root: HTMLElement, scene: Scene): () => void {
  const views = find(root, ".views");
  const smallViews = scene.shown.views.map((view) => smallView(views, view, scene));
  views.append(element("span", { class: "operator", "aria-hidden": "true" }, "+"));
  const n = new Grid(find(root, ".n"));
  const placeRing = n.overlay("ring");
  choosable(
    n,
    () => scene.followed,
    (cell) => scene.follow(cell),
  );

  return () => {
    const { shown, followed } = scene;
    shown.views.forEach((view, index) => smallViews[index]?.(view));
    n.draw("The sum", shown.n);
    placeRing(followed);
    const terms = shown.views.map(({ cells }) => valueAt(cells, followed)).join("\u2009+\u2009");
    fill(root, { sum: `${terms} = ${valueAt(shown.n, followed)}` });
  };
}

function smallView(
  root: HTMLElement,
  { direction, numpy, corner }: View,
  scene: Scene,
): (view: View) => void {
  const grid = new Grid(element("div", {}));
  const placeRing = grid.overlay("ring");
  const title = element(
    "p",
    { class: "title" },
    `${direction} `,
    element("code", {}, `[${numpy}]`),
  );
  const panel = element(
    "div",
    { class: "panel", "data-direction": direction },
    title,
    grid.element,
  );
  setVariables(panel, { "grid-row": corner[0] + 1, "grid-column": corner[1] + 1 });
  root.append(panel);
  onPoint(grid, (cell) => scene.follow(cell));

  return ({ cells }) => {
    grid.draw(`The ${direction} view`, cells, (cell) => ({
      border: scene.isBorder(plus(cell, corner)),
    }));
    placeRing(scene.followed);
  };
}
