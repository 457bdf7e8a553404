import { findAll } from "./dom";

/** Marks the link of the section that crosses the upper part of the window. */
export function contents(nav: HTMLElement): void {
  const mark = (entries: IntersectionObserverEntry[]): void => {
    const current = entries.findLast(({ isIntersecting }) => isIntersecting)?.target;
    if (!current) return;
    for (const link of findAll(nav, "a")) {
      link.setAttribute("aria-current", String(link.getAttribute("href") === `#${current.id}`));
    }
  };
  const observer = new IntersectionObserver(mark, { rootMargin: "-30% 0px -70% 0px" });
  for (const section of findAll(document, "main > section")) observer.observe(section);
}
