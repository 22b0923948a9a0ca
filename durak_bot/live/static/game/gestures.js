// Taps and drags on the hand, and the guard against a double tap anywhere on the page.

import { state, update } from "../state.js";
import { cancelChoice, pick } from "./playing.js";

const DRAG_AFTER_PX = 12;
const DOUBLE_TAP_MS = 420;
const DOUBLE_TAP_PX = 30;
// A card is on a target only if it covers so many times more of it than of any other.
const CLEAR_LEAD = 3;

let wasDragged = false;

export function followGestures() {
  addEventListener("pointerdown", (event) => {
    const button = cardAt(event);
    if (!button || !event.isPrimary || event.button) return;
    wasDragged = false;
    hold(button, event);
  });
  addEventListener("click", (event) => {
    const card = cardAt(event)?.dataset.card;
    if (!card || (wasDragged && event.detail)) return;
    if (card === state.chosen) cancelChoice();
    else pick(card);
  });
  guardAgainstDoubleTaps();
}

/**
 * The card follows the finger by its own style, since drawing the page for each step is too slow.
 * @param {HTMLElement} button
 * @param {PointerEvent} down
 */
function hold(button, down) {
  const card = button.dataset.card ?? "";
  const face = /** @type {HTMLElement} */ (button.firstElementChild);
  const holding = new AbortController();

  /** @param {PointerEvent} event */
  const move = (event) => {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!event.isPrimary || (!wasDragged && Math.hypot(x, y) < DRAG_AFTER_PX)) return;
    wasDragged = true;
    face.style.translate = `${x}px ${y}px`;
    const aimed = targetUnder(event, face);
    if (state.dragged !== card || state.aimed !== aimed) update({ dragged: card, aimed });
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!event.isPrimary) return;
    holding.abort();
    delete button.dataset.held;
    if (!wasDragged) return;
    const [{ top, left }, { aimed }] = [
      button.parentElement?.getBoundingClientRect() ?? new DOMRect(),
      state,
    ];
    const isOut = event.type === "pointerup" && (event.clientY < top || event.clientX < left);
    update({ dragged: null, aimed: null });
    if (isOut && button.isConnected) pick(card, aimed);
    // A card that was sent stays where it fell, until the table takes it or gives it back.
    if (!state.sent.includes(card)) face.style.translate = "";
  };

  button.dataset.held = "";
  addEventListener("pointermove", move, { signal: holding.signal });
  addEventListener("pointerup", release, { signal: holding.signal });
  addEventListener("pointercancel", release, { signal: holding.signal });
}

/**
 * Nothing, unless the card and the finger agree.
 * @param {PointerEvent} finger
 * @param {HTMLElement} face
 */
function targetUnder({ clientX, clientY }, face) {
  const card = face.getBoundingClientRect();
  const targets = [...document.querySelectorAll("[data-target]")].map((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const across = Math.min(right, card.right) - Math.max(left, card.left);
    const down = Math.min(bottom, card.bottom) - Math.max(top, card.top);
    return {
      name: node.getAttribute("data-target"),
      covered: Math.max(0, across) * Math.max(0, down),
      isTouched: left <= clientX && clientX <= right && top <= clientY && clientY <= bottom,
    };
  });
  const [best, ...others] = targets.sort((a, b) => b.covered - a.covered);
  const isRival = (/** @type {typeof best} */ other) =>
    other.isTouched || CLEAR_LEAD * other.covered > best.covered;
  return best?.covered && !others.some(isRival) ? best.name : null;
}

/** @param {Event} event */
function cardAt({ target }) {
  const button = target instanceof Element ? target.closest("[data-hand] [data-card]") : null;
  return button instanceof HTMLElement ? button : null;
}

// The first tap may have put another card or button under the finger.
function guardAgainstDoubleTaps() {
  let last = { at: -Infinity, x: 0, y: 0 };
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const { timeStamp: at, clientX: x, clientY: y } = event;
    const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
    if (isNear && event.detail && at - last.at < DOUBLE_TAP_MS) event.stopPropagation();
    else last = { at, x, y };
  };
  addEventListener("click", guard, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
