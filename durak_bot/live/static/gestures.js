// Taps and drags on the hand, and the guard against a double tap anywhere on the page.

/** @import {Card} from "./protocol.js" */

import { byId } from "./dom.js";

const DRAG_AFTER_PX = 12;
const DOUBLE_TAP_MS = 420;
const DOUBLE_TAP_PX = 30;

/**
 * @typedef {object} Listener
 * @property {(card: Card) => void} tap
 * @property {(card: Card) => void} lift
 * @property {(card: Card, onto: HTMLElement | null) => void} drop Over the felt, on a pair or none.
 * @property {() => void} putBack
 */

/** @param {Listener} listener */
export function followGestures(listener) {
  const hand = byId("hand");
  let wasDragged = false;
  hand.addEventListener("pointerdown", (event) => {
    const button = cardAt(event);
    if (!button || !event.isPrimary || event.button) return;
    wasDragged = false;
    hold(button, event, listener, () => {
      wasDragged = true;
    });
  });
  hand.addEventListener("click", (event) => {
    const card = cardAt(event)?.dataset.card;
    if (card && !(wasDragged && event.detail)) listener.tap(card);
  });
  guardAgainstDoubleTaps();
}

/**
 * @param {HTMLElement} button
 * @param {PointerEvent} down
 * @param {Listener} listener
 * @param {() => void} onDrag
 */
function hold(button, down, listener, onDrag) {
  const card = button.dataset.card ?? "";
  const face = /** @type {HTMLElement} */ (button.firstElementChild);
  const holding = new AbortController();
  const options = { signal: holding.signal };

  /** @param {PointerEvent} event */
  const move = (event) => {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!event.isPrimary) return;
    if (!button.classList.contains("dragged")) {
      if (Math.hypot(x, y) < DRAG_AFTER_PX) return;
      button.classList.add("dragged");
      onDrag();
      listener.lift(card);
    }
    face.style.translate = `${x}px ${y}px`;
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!event.isPrimary) return;
    holding.abort();
    const isDragged = button.classList.contains("dragged");
    const { top, left } = byId("hand").getBoundingClientRect();
    const isOut = event.type === "pointerup" && (event.clientY < top || event.clientX < left);
    if (isDragged && isOut && button.isConnected) listener.drop(card, pairUnder(event, face));
    else if (isDragged) listener.putBack();
    button.classList.remove("held", "dragged");
    // A card that was sent stays where it fell, until the table takes it or gives it back.
    if (!button.classList.contains("sent")) face.style.translate = "";
  };

  button.classList.add("held");
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", release, options);
}

/**
 * The pair under the finger or, failing that, under the middle of the card.
 * @param {PointerEvent} event
 * @param {HTMLElement} face
 */
function pairUnder(event, face) {
  const { x, y, width, height } = face.getBoundingClientRect();
  const under = [
    ...document.elementsFromPoint(event.clientX, event.clientY),
    ...document.elementsFromPoint(x + width / 2, y + height / 2),
  ];
  return /** @type {HTMLElement | null} */ (under.find((node) => node.matches(".pair")) ?? null);
}

/** @param {Event} event */
function cardAt({ target }) {
  const button = target instanceof Element ? target.closest("[data-card]") : null;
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
