// Keeps the reader's place on the page through a reload. The browser cannot, because the diagrams
// get their height only after it has tried.

import { keep, recall } from "./memory";

/** A section's id, and how far its top is from the top of the window. */
type Place = [id: string, top: number];

export function keepPlace(sections: HTMLElement[], isReturning: boolean): void {
  const topOf = (section: HTMLElement): number => section.getBoundingClientRect().top;
  const kept = recall("place");
  if (isReturning && kept !== null) {
    const [id, top] = JSON.parse(kept) as Place;
    const section = sections.find((section) => section.id === id);
    if (section) scrollBy(0, topOf(section) - top);
  }
  addEventListener("pagehide", () => {
    const section = sections.findLast((section) => topOf(section) < innerHeight / 2) ?? sections[0];
    if (section) keep("place", JSON.stringify([section.id, topOf(section)] satisfies Place));
  });
}
