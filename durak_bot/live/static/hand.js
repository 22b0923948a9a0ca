// The player's fan of cards. Each is a button as large as the part of it that shows.

/** @import {Card, State} from "./protocol.js" */

import { face, HEIGHT_TO_WIDTH, sorted, spoken, suitOf } from "./cards.js";
import { byId, element, setPixels } from "./dom.js";
import { waysToPlay } from "./moves.js";
import { say } from "./words.js";

// As shares of a card's width.
const NARROWEST_STRIP = 0.44;
const WIDEST_STRIP = 0.9;
const ROW_STEP = 0.72;
const HEADROOM = 0.22;
const FAN_DEGREES = 7;
const MARGIN_PX = 14;

const hand = byId("hand");
/** @type {Map<Card, HTMLButtonElement>} */
const buttons = new Map();
let language = "";

/** @param {State} state */
export function drawHand(state) {
  const cards = sorted(state.hand, state.trump);
  const focused = shown().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  for (const [card, button] of buttons) {
    if (cards.includes(card) && language === state.language) continue;
    button.remove();
    buttons.delete(card);
  }
  language = state.language;
  cards.forEach((card, index) => {
    const button = buttons.get(card) ?? create(card);
    if (hand.children[index] !== button) hand.insertBefore(button, hand.children[index] ?? null);
    const isPlayable = waysToPlay(state, card).length > 0;
    button.toggleAttribute("data-playable", isPlayable);
    button.classList.toggle("trump", suitOf(card) === suitOf(state.trump));
    button.classList.toggle("idle", !isPlayable && state.task !== null);
    button.setAttribute("aria-label", spoken(card) + (isPlayable ? `, ${say("live-can")}` : ""));
  });
  hand.setAttribute("aria-label", say("live-hand"));
  spread();
  if (focused >= 0 && !hand.contains(document.activeElement)) focusAt(focused);
  else setTabStop();
}

/** @param {Card} card */
export function heldFace(card) {
  return /** @type {HTMLElement | undefined} */ (buttons.get(card)?.firstElementChild ?? undefined);
}

/**
 * @param {"chosen" | "sent" | "hinted"} mark
 * @param {Card[]} cards
 */
export function markCards(mark, cards) {
  for (const [card, button] of buttons) button.classList.toggle(mark, cards.includes(card));
}

/** @param {Card} card */
export function focusCard(card) {
  buttons.get(card)?.focus();
}

/** @param {Card} card */
function create(card) {
  const button = element("button", "", face(card));
  button.dataset.card = card;
  buttons.set(card, button);
  return button;
}

function shown() {
  return [...hand.querySelectorAll("button")];
}

function spread() {
  const cards = shown();
  const room = hand.clientWidth - 2 * MARGIN_PX;
  const { width, rows } = fit(cards.length, room);
  const perRow = Math.ceil(cards.length / rows);
  const height = width * HEIGHT_TO_WIDTH;
  const step = Math.min(width * WIDEST_STRIP, (room - width) / Math.max(1, perRow - 1));
  setPixels(hand, { card: width, rows: height + width * (HEADROOM + ROW_STEP * (rows - 1)) });
  cards.forEach((button, index) => {
    const [row, place] = [Math.floor(index / perRow), index % perRow];
    const inRow = Math.min(perRow, cards.length - row * perRow);
    const fromMiddle = place - (inRow - 1) / 2;
    const bend = rows > 1 ? 0 : fromMiddle / Math.max(2.5, (inRow - 1) / 2);
    setPixels(button, {
      x: (hand.clientWidth - width) / 2 + fromMiddle * step,
      y: width * (HEADROOM + ROW_STEP * row + 0.12 * bend ** 2 - (rows > 1 ? 0 : 0.05)),
      strip: place === inRow - 1 ? width : step,
      showing: row === rows - 1 ? height : width * ROW_STEP,
    });
    button.style.setProperty("--angle", `${bend * FAN_DEGREES}deg`);
  });
}

/**
 * The fewest rows in which every card shows its corner. More rows make smaller cards.
 * @param {number} count
 * @param {number} room
 */
function fit(count, room) {
  const largest = Math.min(room / 4.6, Math.max(56, byId("game").clientHeight / 8.4), 104);
  for (let rows = 1; ; rows++) {
    const width = largest * Math.max(0.7, 1.1 - 0.1 * rows);
    const needed = width * (1 + NARROWEST_STRIP * (Math.ceil(count / rows) - 1));
    if (needed <= room || rows >= count) return { width, rows };
  }
}

/** @param {number} index */
function focusAt(index) {
  const cards = shown();
  cards[Math.max(0, Math.min(index, cards.length - 1))]?.focus();
  setTabStop();
}

// Tab stops once in the hand, and the arrows move within it.
function setTabStop() {
  const cards = shown();
  const stop =
    cards.find((button) => button === document.activeElement) ??
    cards.find((button) => "playable" in button.dataset) ??
    cards[0];
  for (const button of cards) button.tabIndex = button === stop ? 0 : -1;
}

hand.addEventListener("keydown", (event) => {
  const index = shown().indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: Infinity }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  focusAt(next);
});
new ResizeObserver(spread).observe(byId("game"));
