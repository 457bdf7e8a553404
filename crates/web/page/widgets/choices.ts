// A row of buttons, of which at most one is chosen.

import { type Signal, watch } from "../signal";
import { element } from "./dom";

export interface Choice<T> {
  value: T;
  label: string;
}

/** Returns the function that shows which value is chosen. */
export function choices<T>(
  root: HTMLElement,
  all: Choice<T>[],
  choose: (value: T) => void,
): (chosen: T | null) => void {
  const buttons = all.map(({ value, label }) => {
    const button = element("button", {}, label);
    button.addEventListener("click", () => choose(value));
    return { button, value };
  });
  root.classList.add("choices");
  root.setAttribute("role", "group");
  root.append(...buttons.map(({ button }) => button));
  return (chosen) => {
    for (const { button, value } of buttons) {
      button.setAttribute("aria-pressed", String(value === chosen));
    }
  };
}

/** Choices that set a signal, and show it. */
export function choicesFor(root: HTMLElement, all: Choice<string>[], signal: Signal<string>): void {
  const show = choices(root, all, (value) => (signal.value = value));
  watch([signal], () => show(signal.value));
}

export function byName(all: { name: string }[]): Choice<string>[] {
  return all.map(({ name }) => ({ value: name, label: name }));
}
