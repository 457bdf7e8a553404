// Follows the link that opened the page, and gives each section a button that makes one.

import { Refusal } from "./engine/questions";
import type { Lesson } from "./lesson";
import { readLink, writeLink } from "./link";
import { element, find, findAll } from "./widgets/dom";
import { notify } from "./widgets/notice";
import { counted } from "./wording";

export function sharing(lesson: Lesson): void {
  const sections = findAll(document, "main > section");
  const names = sections.map((section) => section.id);

  function follow(): void {
    if (location.hash === "") return;
    try {
      const section = find(document, `#${readLink(lesson, location.hash, names)}`);
      notify(null);
      find(section, "h2").focus({ preventScroll: true });
      section.scrollIntoView();
    } catch (cause) {
      if (!(cause instanceof Refusal)) throw cause;
      notify(`error: the link: ${cause.message}`, "error");
    }
  }

  async function share(section: string): Promise<void> {
    const { hash, hasField } = writeLink(lesson, section);
    history.replaceState(null, "", hash);
    let message = "The link to this section is copied.";
    try {
      await navigator.clipboard.writeText(location.href);
    } catch {
      message = "The link to this section is in the address bar. Copy it from there.";
    }
    const limit = counted(lesson.catalogue.mostSmallCells, "cell");
    const holds = hasField
      ? "It holds your field."
      : `It leaves out your field, which has more than ${limit}.`;
    notify(`${message} ${holds}`);
  }

  for (const section of sections) {
    const heading = find(section, "h2");
    heading.tabIndex = -1;
    const button = element(
      "button",
      { class: "share", "aria-label": `Copy link to ${heading.textContent}` },
      "Copy link",
    );
    button.addEventListener("click", () => void share(section.id));
    heading.after(button);
  }
  addEventListener("hashchange", follow);
  follow();
}
