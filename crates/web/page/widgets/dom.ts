// Finding and making elements. Text always goes in as text, never as HTML.

export function find(root: ParentNode, selector: string): HTMLElement;
export function find<T extends Element>(root: ParentNode, selector: string, type: new () => T): T;
export function find(
  root: ParentNode,
  selector: string,
  type: new () => Element = HTMLElement,
): Element {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

export function findAll(root: ParentNode, selector: string): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Sets custom properties, which the style sheets turn into sizes and places. */
export function setVariables(target: HTMLElement, variables: Record<string, number>): void {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

/** Puts each text into the elements whose `data-text` is its key. */
export function fill(root: ParentNode, texts: Record<string, string | number>): void {
  for (const [key, text] of Object.entries(texts)) {
    for (const slot of findAll(root, `[data-text="${key}"]`)) {
      // Screen readers would announce a text again even if it is the same.
      if (slot.textContent !== String(text)) slot.textContent = String(text);
    }
  }
}

/** Text in which `backticks` mark code. Those in a "quoted" piece of the reader's text do not. */
export function withCode(text: string): (Node | string)[] {
  return text
    .split(/("(?:[^"\\]|\\.)*"|`[^`]+`)/)
    .map((piece, index) =>
      index % 2 && piece.startsWith("`") ? element("code", {}, piece.slice(1, -1)) : piece,
    );
}
