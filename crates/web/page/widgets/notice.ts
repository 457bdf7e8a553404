// Messages that belong to no section.

import { element, find } from "./dom";

const SHOWN_FOR_MS = 6000;

/** Shows a message at the foot of the window, or removes it. An error stays until it is closed. */
export function notify(message: string | null, kind: "news" | "error" = "news"): void {
  const region = find(document, "#notice");
  region.replaceChildren();
  if (message === null) return;
  const close = element("button", {}, "Close");
  const notice = element("div", { class: kind }, element("p", {}, message), close);
  close.addEventListener("click", () => notice.remove());
  if (kind === "news") setTimeout(() => notice.remove(), SHOWN_FOR_MS);
  region.append(notice);
}

/** Tells a screen reader what others see in a diagram. */
export function announce(message: string): void {
  find(document, "#announcer").textContent = message;
}
