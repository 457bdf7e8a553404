// The population against the generation.

import { counted, numeral } from "../wording";
import { fill, find } from "./dom";

/** More points than this would not show. */
const MOST_POINTS = 500;
const SHORTEST_AXIS = 100;

export function plot(root: HTMLElement, populations: readonly number[]): void {
  const last = populations.length - 1;
  const right = roundedUp(Math.max(last, SHORTEST_AXIS));
  const top = roundedUp(populations.reduce((most, value) => Math.max(most, value), 10));
  const stride = Math.ceil(right / MOST_POINTS);
  const point = (generation: number): string =>
    `${(100 * generation) / right} ${100 - (100 * (populations[generation] ?? 0)) / top}`;
  const generations = Array.from({ length: Math.ceil(last / stride) }, (_, i) => i * stride);
  const line = `M${[...generations, last].map(point).join("L")}`;

  find(root, ".curve", SVGPathElement).setAttribute("d", line);
  find(root, ".area", SVGPathElement).setAttribute("d", `${line}V100H0z`);
  find(root, ".now", SVGPathElement).setAttribute("d", `M${point(last)}h0`);
  fill(root, {
    top: numeral(top),
    middle: numeral(top / 2),
    half: numeral(right / 2),
    right: numeral(right),
  });
  const [from, to] = [populations[0] ?? 0, populations[last] ?? 0].map(numeral);
  root.setAttribute(
    "aria-label",
    `A plot of the population: from ${from} to ${to} in ${counted(last, "generation")}`,
  );
}

/** The next number that looks good at the end of an axis. */
function roundedUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 3, 4, 6, 8].find((digit) => digit * power >= value) ?? 10);
}
