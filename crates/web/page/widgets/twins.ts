// Elements that stand for the same thing light up together.

import { Signal, watch } from "../signal";
import { findAll } from "./dom";

/** Lights the elements whose `data-KEY` is `value`, and no others. */
export function light(root: HTMLElement, key: string, values: string[]): void {
  for (const twin of findAll(root, `[data-${key}]`)) {
    const lit = values.includes(twin.dataset[key] ?? "");
    twin.classList.toggle("lit", lit);
    if (twin instanceof HTMLButtonElement) twin.setAttribute("aria-pressed", String(lit));
  }
}

/**
 * Lights an element with `data-KEY`, and its twins. A click or Enter makes it the `chosen` one.
 * Returns the one that is lit, which is another only while the pointer or the focus is on that.
 */
export function twins(root: HTMLElement, key: string, chosen: Signal<string>): Signal<string> {
  const shown = new Signal(chosen.value);
  const under = (target: EventTarget | null): string =>
    (target instanceof Element && target.closest<HTMLElement>(`[data-${key}]`)?.dataset[key]) ||
    chosen.value;
  const show = (value: string): void => {
    if (value !== shown.value) shown.value = value;
  };
  // Not `pointerover`: that also fires when the page scrolls under a mouse at rest.
  addEventListener("pointermove", ({ pointerType, target }) => {
    if (pointerType !== "touch") show(under(target));
  });
  root.addEventListener("focusin", ({ target }) => show(under(target)));
  root.addEventListener("focusout", ({ relatedTarget }) => show(under(relatedTarget)));
  root.addEventListener("click", ({ target }) => (chosen.value = under(target)));
  chosen.listen(() => show(chosen.value));
  watch([shown], () => light(root, key, [shown.value]));
  return shown;
}
