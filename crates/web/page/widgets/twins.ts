// Elements that stand for the same thing light up together.

import { type Signal, watch } from "../signal";
import { findAll } from "./dom";

/** Lights the elements whose `data-KEY` is `value`, and no others. */
export function light(root: HTMLElement, key: string, values: string[]): void {
  for (const twin of findAll(root, `[data-${key}]`)) {
    const lit = values.includes(twin.dataset[key] ?? "");
    twin.classList.toggle("lit", lit);
    if (twin instanceof HTMLButtonElement) twin.setAttribute("aria-pressed", String(lit));
  }
}

/** Pointing at, tapping or tabbing to an element with `data-KEY` lights it and its twins. */
export function twins(root: HTMLElement, key: string, chosen: Signal<string>): void {
  const choose = ({ target }: Event): void => {
    const twin = target instanceof Element ? target.closest<HTMLElement>(`[data-${key}]`) : null;
    const value = twin?.dataset[key];
    if (value !== undefined && value !== chosen.value) chosen.value = value;
  };
  // Not `pointerover`: that also fires when the page scrolls under a mouse at rest.
  root.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") choose(event);
  });
  root.addEventListener("click", choose);
  root.addEventListener("focusin", choose);
  watch([chosen], () => light(root, key, [chosen.value]));
}
