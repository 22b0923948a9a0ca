// The middle of the felt: the bout's cards, the stock with its trump, and the discard.

/** @import {Card, Pair, State} from "./protocol.js" */
/** @import {Move} from "./moves.js" */

import { back, face, spoken, spokenPair, suitSign } from "./cards.js";
import { byId, element, refill, setPixels } from "./dom.js";
import { readMove } from "./moves.js";
import { say } from "./words.js";

// The room for a pair, in widths of a card.
const PAIR_WIDTH = 1.5;
const PAIR_HEIGHT = 1.72;
const WIDEST_PX = 96;
// A row more is used only if the cards would otherwise be smaller than this share.
const WORTH_A_ROW = 0.75;
const CARDS_A_LAYER = 6;

const pairs = byId("pairs");

/** @param {State} state */
export function drawCentre(state) {
  const mayTransfer = state.moves.some((text) => /transfer|show/.test(readMove(text).kind));
  aimAt([]);
  refill(pairs, [...state.pairs.map(pairOf), ...(mayTransfer ? [transferSlot()] : [])]);
  pairs.setAttribute("aria-label", say("live-table"));
  resize();
  drawStock(state);
  const discard = byId("discard");
  discard.replaceChildren(...layers(state.discard));
  discard.setAttribute("aria-label", say("live-discard", { number: state.discard }));
}

/** @param {Pair} pair */
export function pairOf(pair) {
  const faces = pair.map((card) => {
    const node = face(card);
    node.dataset.card = card;
    return node;
  });
  const node = element("div", "pair", ...faces);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", spokenPair(pair));
  if (pair.length === 1) node.dataset.target = pair[0];
  return node;
}

/** @param {Card} card */
export function laidFace(card) {
  return /** @type {HTMLElement | null} */ (pairs.querySelector(`[data-card="${card}"]`));
}

/**
 * The moves that put a card on this pair, or in the place for a transfer.
 * @param {Move[]} moves
 * @param {HTMLElement} pair
 */
export function movesOnto(moves, pair) {
  return moves.filter(({ target = "transfer" }) => target === pair.dataset.target);
}

/** @param {Move[]} moves Lights up where they would land. */
export function aimAt(moves) {
  for (const pair of pairs.querySelectorAll("div")) {
    pair.classList.toggle("aimed", movesOnto(moves, pair).length > 0);
  }
}

function transferSlot() {
  const slot = element("div", "pair", element("span", "slot", say("live-transfer")));
  slot.dataset.target = "transfer";
  slot.setAttribute("aria-hidden", "true");
  return slot;
}

/** @param {State} state */
function drawStock({ stock, trump }) {
  const pile = stock
    ? [face(trump), ...layers(stock - 1), element("b", "count", String(stock))]
    : [suitSign(trump)];
  refill(byId("stock"), pile);
  byId("stock").setAttribute(
    "aria-label",
    say("live-stock", { number: stock, card: spoken(trump) }),
  );
}

/** @param {number} cards */
function layers(cards) {
  return Array.from({ length: Math.min(4, Math.ceil(cards / CARDS_A_LAYER)) }, (_, layer) => {
    const card = back();
    card.style.setProperty("--layer", String(layer));
    return card;
  });
}

// The largest cards with which the bout fits. Room is kept for two pairs, so that few jump.
function resize() {
  const count = Math.max(2, pairs.children.length);
  const widths = [1, 2, 3].map((rows) => {
    const across = pairs.clientWidth / Math.ceil(count / rows) / PAIR_WIDTH;
    return Math.min(across, pairs.clientHeight / rows / PAIR_HEIGHT);
  });
  const largest = Math.min(WIDEST_PX, Math.max(...widths));
  const inFewestRows = widths.find((width) => width >= largest * WORTH_A_ROW) ?? largest;
  setPixels(pairs, { card: Math.floor(Math.min(largest, inFewestRows)) });
}

new ResizeObserver(resize).observe(pairs);
