// The one dialog, for the menu, questions, the chooser, the replay and the review.

import { byId, element } from "./dom.js";
import { say } from "./words.js";

export const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 * @param {HTMLElement[]} keys
 */
export function openSheet(title, content, keys, look = "") {
  const heading = element("h2", "", title);
  heading.id = "sheet-title";
  const close = element("button", "icon close", "×");
  close.setAttribute("aria-label", say("close"));
  close.addEventListener("click", closeSheet);
  const body = element("div", "body", ...content);
  body.tabIndex = -1;
  sheet.className = look;
  sheet.replaceChildren(element("header", "", heading, close), body, element("nav", "", ...keys));
  if (!sheet.open) sheet.showModal();
  body.focus();
  sheet.dispatchEvent(new Event("open"));
}

export function closeSheet() {
  sheet.close();
}

sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());
