import { type Signal, watch } from "../signal";

/** Keeps a box in which the reader types code, and a signal, the same. */
export function box(input: HTMLInputElement, text: Signal<string>): void {
  for (const help of ["autocomplete", "autocapitalize", "autocorrect"]) {
    input.setAttribute(help, "off");
  }
  input.spellcheck = false;
  input.addEventListener("input", () => (text.value = input.value));
  watch([text], () => {
    if (input.value !== text.value) input.value = text.value;
  });
}
