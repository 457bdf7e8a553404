// The code, one slice's window on `padded`, what the window sees, and its term in the sum.

import { minus, plus, valueAt } from "../../cells";
import type { Cell, View } from "../../engine/questions";
import { element, fill, find, findAll, setVariables } from "../../widgets/dom";
import { Grid } from "../../widgets/grid";
import { choosable, drawable } from "../../widgets/pointing";
import { stateName } from "../../wording";
import { partControls } from "../part";
import { INSIDE, type Scene } from "./scene";

/** By a view's corner: the way that the field seems to move, which is opposite to the window's. */
const ARROWS = ["↘↓↙", "→ ←", "↗↑↖"];

export function windows(root: HTMLElement, scene: Scene): () => void {
  const padded = new Grid(find(root, ".padded"));
  const moving = new Grid(find(root, ".moving"));
  const view = new Grid(find(root, ".view"));
  const placeWindow = padded.overlay("window");
  const placeInPadded = padded.overlay("ring");
  const placeNeighbour = padded.overlay("neighbour");
  const placeInView = view.overlay("ring");
  const placeNeighbourInView = view.overlay("neighbour");
  const showPart = partControls(find(root, ".part"), scene.lesson);
  drawable(padded, {
    field: () => scene.lesson.timeline.now.value.cells,
    corner: () => scene.paddedCorner,
    draw: (cells, value, startsStroke) => scene.draw(cells, value, startsStroke),
  });
  choosable(
    view,
    () => scene.followed,
    (cell) => scene.follow(cell),
  );

  for (const { direction, numpy } of scene.shown.views) {
    for (const slice of findAll(root, `[data-slice="${numpy}"]`)) {
      slice.dataset.direction = direction;
      slice.setAttribute("aria-description", direction);
    }
  }
  find(root, ".terms").append(...scene.shown.views.map(term), total());

  return () => {
    const { shown, followed, size } = scene;
    const { corner, cells, direction } = scene.view;
    const border = (cell: Cell): Record<string, boolean> => ({ border: scene.isBorder(cell) });
    padded.draw("The padded field", shown.padded, border);
    placeWindow(corner, size);
    placeInPadded(plus(followed, INSIDE));
    placeNeighbour(plus(followed, corner));

    // `padded` slides behind a fixed frame, so that a change of view is seen as a movement.
    moving.draw("", shown.padded, border);
    setVariables(moving.element, { row: corner[0], column: corner[1] });
    view.draw(`The ${direction} view`, cells, (cell) => ({
      ghost: valueAt(shown.alive, cell) === 1,
    }));
    placeInView(followed);
    placeNeighbourInView(followed);

    for (const { direction, cells } of shown.views) {
      fill(root, { [direction]: valueAt(cells, followed) });
    }
    fill(root, {
      direction,
      cell: scene.name(followed),
      n: valueAt(shown.n, followed),
      shift: shift(scene),
    });
    showPart(shown.window, shown.alive);
  };
}

function term({ direction }: View): HTMLElement {
  const initials = direction.replace(/(\w)\w*-?/g, "$1").toUpperCase();
  const value = element("b", { "data-text": direction });
  const attributes = { "data-direction": direction, "aria-description": direction };
  return element("button", attributes, element("small", {}, initials), " ", value);
}

function total(): HTMLElement {
  return element("p", {}, element("small", {}, "n"), " ", element("b", { "data-text": "n" }));
}

function shift(scene: Scene): string {
  const { corner, direction, cells } = scene.view;
  const [down, right] = minus(corner, INSIDE);
  const way = (vertical: string[], horizontal: string[]): string =>
    [vertical[down + 1], horizontal[right + 1]].filter(Boolean).join(" and ");
  const starts = way(
    ["one row higher", "", "one row lower"],
    ["one column left", "", "one column right"],
  );
  // The suffix asks for a plain arrow, and not an emoji.
  const arrow = `${ARROWS[corner[0]]?.[corner[1]]}\ufe0e`;
  const moved = way(["down", "", "up"], ["right", "", "left"]);
  return (
    `The window starts ${starts}, so the field looks moved ${moved} ${arrow}.\nAt ` +
    `${scene.name(scene.followed)} the view holds the ${direction} neighbour, which is ` +
    `${stateName(valueAt(cells, scene.followed))}.`
  );
}
