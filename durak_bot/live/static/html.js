// The parts that every screen is drawn with. Text enters the page only as text.

import { state, update } from "./state.js";
import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";
import { say } from "./words.js";

export const html = htm.bind(h);

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 21h4",
  react: "M12 3a9 9 0 1 0 .01 0M9 9v1.5M15 9v1.5M8 14.5q4 4 8 0",
  home: "M4 11l8-7 8 7M6 10v10h12V10",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4q0 5 4 5M17 6h3q0 5-4 5M12 14v6M8 20h8",
  close: "M6 6l12 12M18 6L6 18",
  up: "M6 14l6-6 6 6",
};
const SUITS = "♠♥♦♣";

/**
 * Text with its suits as letters in their colours. As emoji, the black ones vanish in the dark.
 * @param {string} text
 */
export function suited(text) {
  return text.split(/([♠♥♦♣])\ufe0f?/).map((part, index) => {
    if (index % 2 === 0) return part;
    return html`<span class="suit-${"SHDC"[SUITS.indexOf(part)]}">${`${part}\ufe0e`}</span>`;
  });
}

/** @param {(string | undefined)[]} lines */
export function paragraphs(lines, look = "") {
  return lines.map((line) => line && html`<p class=${look}>${suited(line)}</p>`);
}

/**
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {string} action Its mark.
 */
export function key(label, onPress, action, look = "", attributes = {}) {
  return html`<button type="button" key=${action} class="key ${look}" data-action=${action}
    onClick=${onPress} ...${attributes}>${suited(label)}</button>`;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onPress
 */
export function icon(name, label, onPress) {
  return html`<button type="button" class="icon" data-action=${name} aria-label=${label}
    onClick=${onPress}><svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>
  </button>`;
}

/**
 * One of a few values.
 * @template Value
 * @param {string} name
 * @param {[Value, string][]} choices
 * @param {Value} current
 * @param {(value: Value) => unknown} onChoose
 */
export function segments(name, choices, current, onChoose) {
  return html`<div class="segments" role="group" data-segments=${name}>
    ${choices.map(
      ([value, label]) => html`<button type="button" aria-pressed=${value === current}
        data-value=${String(value)} onClick=${() => onChoose(value)}>${label}</button>`,
    )}
  </div>`;
}

/**
 * @param {string} title
 * @param {unknown} body
 * @param {unknown} [keys]
 */
export function sheet(title, body, keys) {
  return html`<header>
      <h2 id="sheet-title">${suited(title)}</h2>${icon("close", say("close"), closeSheet)}
    </header>
    <div class="scroll">${body}</div>
    ${keys && html`<div class="keys">${keys}</div>`}`;
}

/** @param {() => unknown} drawing */
export function openSheet(drawing) {
  update({ sheet: drawing, toast: "" });
}

export function closeSheet() {
  update({ sheet: null });
}

const observer = new ResizeObserver((entries) => {
  const sizes = entries.map(({ target, contentRect: { width, height } }) => {
    return [target.id, { width, height }];
  });
  // Not at once: drawing changes sizes, which an observer may not do.
  requestAnimationFrame(() => update({ sizes: { ...state.sizes, ...Object.fromEntries(sizes) } }));
});

/**
 * As an element's `ref`, this keeps its size in the state under its id.
 * @param {Element | null} node
 */
export function measured(node) {
  if (node) observer.observe(node);
}
