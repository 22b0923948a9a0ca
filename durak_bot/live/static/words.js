// The labels in the reader's language, and what the page says aloud or in passing.

import { state, update } from "./state.js";

const TOAST_MS = 2500;
const MS_A_LETTER = 45;
const SPOKEN_LINES = 6;

/** @type {Record<string, Record<string, string>>} */
const catalogues = JSON.parse(document.getElementById("words")?.textContent ?? "");
let labels = catalogues.en;
let toastTimer = 0;

/** @param {string} tag */
export function speak(tag) {
  const code = tag.toLowerCase().split(/[-_]/)[0];
  const language = Object.hasOwn(catalogues, code) ? code : "en";
  labels = catalogues[language];
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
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
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, TOAST_MS + MS_A_LETTER * text.length);
  if (text !== state.toast) update({ toast: text });
}

/** @param {string} text For a screen reader. */
export function announce(text) {
  update({ spoken: [...state.spoken, text].slice(-SPOKEN_LINES) });
}
