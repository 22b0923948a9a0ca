// The labels in the reader's language, and what the page says aloud or in passing.

import { byId, element, suited } from "./dom.js";

const TOAST_MS = 2500;
const MS_A_LETTER = 45;
const SPOKEN_LINES = 6;

/** @type {Record<string, Record<string, string>>} */
const catalogues = JSON.parse(byId("words").textContent ?? "");
let labels = catalogues.en;
let toastTimer = 0;

/** @param {string} tag */
export function speak(tag) {
  const code = tag.toLowerCase().split(/[-_]/)[0];
  document.documentElement.lang = Object.hasOwn(catalogues, code) ? code : "en";
  labels = catalogues[document.documentElement.lang];
  document.title = say("live-title");
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} details
 */
export function say(name, details = {}) {
  return labels[name].replace(/\{(\w+)\}/g, (_, detail) => String(details[detail]));
}

/** @param {string} text Empty to take the last one away. */
export function toast(text = "") {
  // Over the prompt, where it hides no card and no player.
  const { bottom } = byId("lines").getBoundingClientRect();
  byId("toast").style.bottom = bottom ? `${innerHeight - bottom}px` : "";
  byId("toast").replaceChildren(...suited(text));
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, TOAST_MS + MS_A_LETTER * text.length);
}

/** @param {string} text For a screen reader. */
export function announce(text) {
  const log = byId("spoken");
  log.append(element("p", "", text));
  if (log.children.length > SPOKEN_LINES) log.firstElementChild?.remove();
}
