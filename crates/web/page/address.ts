// Follows links, and keeps the address a true picture of the page, so that a reload loses nothing.

import { Refusal } from "./engine/questions";
import type { Lesson } from "./lesson";
import { LONGEST_LINK, readLink, writeLink } from "./link";
import { keep, recall } from "./memory";
import { keepPlace } from "./place";
import { element, find, findAll } from "./widgets/dom";
import { notify } from "./widgets/notice";

/** Browsers allow only a few changes of the address in a second. */
const WRITE_EVERY_MS = 500;
const TOO_LONG =
  "error: your drawing is too large for a link, so a reload would lose its newest part.";

export function address(lesson: Lesson): void {
  const sections = findAll(document, "main > section");
  const names = sections.map(({ id }) => id);
  /** The one that the reader used last. */
  let section = "problem";
  /**
   * The entries of the history that tabs made share a number, and going between them changes only
   * the section. A link with a state of its own starts a new number. Only the open entry can be
   * rewritten, so the newest state of each number is kept apart from the entries.
   */
  let visit: number | undefined;
  let pending: ReturnType<typeof setTimeout> | undefined;

  /** Returns the link, or null if it is too long. */
  function keepState(): string | null {
    const hash = writeLink(lesson, section, true);
    if (hash.length > LONGEST_LINK) return null;
    keep(`visit ${String(visit)}`, stateOf(hash));
    return hash;
  }

  function write(): boolean {
    clearTimeout(pending);
    pending = undefined;
    const hash = keepState();
    if (hash === null) notify(TOO_LONG, "error");
    else history.replaceState(visit, "", hash);
    return hash !== null;
  }

  /** Returns whether the link was good. */
  function follow(): boolean {
    const [stamp, hash] = [history.state as number | null, location.hash];
    const isTab = stamp === visit || (stamp === null && !hash.includes("?"));
    const newest = stamp === null ? null : recall(`visit ${stamp}`);
    const state = isTab ? "" : (newest ?? stateOf(hash));
    try {
      const link = hash.replace(/\?.*/s, "") + state;
      const target = readLink(lesson, link, names, !isTab && stamp !== null);
      notify(null);
      if (target !== "") land(find(document, `#${(section = target)}`), /[?&]cell=/.test(link));
      return true;
    } catch (cause) {
      if (!(cause instanceof Refusal)) throw cause;
      notify(`error: the link: ${cause.message}`, "error");
      return false;
    } finally {
      if (!isTab || visit === undefined) visit = stamp ?? Math.random();
    }
  }

  async function share(id: string): Promise<void> {
    section = id;
    if (!write()) return;
    let message = "The link to this section is copied.";
    try {
      const link = new URL(writeLink(lesson, id, false), location.href);
      await navigator.clipboard.writeText(link.href);
    } catch {
      message = "Copy the link from the address bar. There it has your answers to challenges too.";
    }
    const file = id === "own-file" ? " It does not hold this section’s file." : "";
    notify(`${message} It holds the field of section 1, and your choices.${file}`);
  }

  for (const section of sections) {
    const heading = find(section, "h2");
    heading.tabIndex = -1;
    const label = `Copy link to ${heading.textContent}`;
    const button = element("button", { class: "share", "aria-label": label }, "Copy link");
    button.addEventListener("click", () => void share(section.id));
    heading.after(button);
  }

  const isReturning = history.state !== null;
  follow();
  history.replaceState(visit, "");
  keepPlace(sections, isReturning);
  // The link that opened the page replaced nothing of the reader's.
  lesson.earlier.value = [];
  addEventListener("popstate", () => {
    if (pending !== undefined) keepState();
    if (follow()) write();
  });
  for (const signal of [lesson.timeline.now, lesson.followed, ...lesson.settings.all.values()]) {
    signal.listen(() => (pending ??= setTimeout(write, WRITE_EVERY_MS)));
  }
  // The end of an action is written at once, because a reload or a tab may come next.
  for (const type of ["pointerup", "click", "keyup", "input", "change"]) {
    addEventListener(type, ({ target }) => {
      if (pending === undefined || !(target instanceof Element)) return;
      section = target.closest("section")?.id ?? section;
      if (!(type === "input" && target.matches("[type=range]"))) write();
    });
  }
}

/** The link from its `?` on. */
function stateOf(hash: string): string {
  return /\?.*/s.exec(hash)?.[0] ?? "";
}

function land(section: HTMLElement, onCell: boolean): void {
  find(section, "h2").focus({ preventScroll: true });
  ((onCell && section.querySelector(".shows-cell")) || section).scrollIntoView();
}
