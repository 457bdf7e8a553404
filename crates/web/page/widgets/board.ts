// A field of any size on a canvas, one pixel for each cell. The browser scales it.

import { type Size, sizeOf } from "../cells";
import type { Rows } from "../engine/questions";
import { element, setVariables } from "./dom";
import type { Surface } from "./pointing";

/** Up to this many rows and columns there is room for lines between the cells. */
const LONGEST_RULED_SIDE = 80;
/** Above this, scaling without smoothing would put stripes into a dithered picture. */
const LONGEST_CRISP_SIDE = 320;
const ZERO = "0".charCodeAt(0);

export class Board implements Surface {
  size: Size = [0, 0];
  private readonly canvas = element("canvas", {});
  private readonly lines = element("div", { class: "lines" });
  private image = new ImageData(1, 1);
  private rows: Rows = [];
  private ink = 0;

  constructor(readonly element: HTMLElement) {
    element.classList.add("board");
    element.setAttribute("role", "img");
    element.prepend(this.canvas, this.lines);
    this.chooseInk();
    matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", () => {
      this.chooseInk();
      this.paint();
    });
  }

  draw(name: string, rows: Rows): void {
    if (String(sizeOf(rows)) !== String(this.size)) this.resize(sizeOf(rows));
    this.element.setAttribute("aria-label", name);
    const painted = this.rows;
    this.rows = rows;
    this.paint(painted);
  }

  private resize([height, width]: Size): void {
    this.size = [height, width];
    this.rows = [];
    this.image = new ImageData(width, height);
    Object.assign(this.canvas, { height, width });
    setVariables(this.element, { rows: height, columns: width });
    const side = Math.max(height, width);
    this.element.classList.toggle("crisp", side <= LONGEST_CRISP_SIDE);
    const count = side <= LONGEST_RULED_SIDE ? height * width : 0;
    this.lines.replaceChildren(...Array.from({ length: count }, () => element("i", {})));
  }

  /** Live cells get the element's text colour, and dead ones let its background through. */
  private chooseInk(): void {
    const [red = 0, green = 0, blue = 0] =
      getComputedStyle(this.element).color.match(/\d+/g)?.map(Number) ?? [];
    [this.ink = 0] = new Int32Array(Uint8Array.of(red, green, blue, 255).buffer);
  }

  /** Skips the rows that are `painted` already, since a stroke changes only a few. */
  private paint(painted: Rows = []): void {
    const ink = this.ink;
    const pixels = new Int32Array(this.image.data.buffer);
    this.rows.forEach((row, index) => {
      if (row === painted[index]) return;
      const first = index * row.length;
      for (let column = 0; column < row.length; column++) {
        pixels[first + column] = ink * (row.charCodeAt(column) - ZERO);
      }
    });
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
  }
}
