// Cards in the air: dealt, played, taken and discarded. The page is already in its new state.

/** @import {Card, PastBout, State} from "./protocol.js" */

import { back, face } from "./cards.js";
import { laidFace } from "./centre.js";
import { byId, setPixels } from "./dom.js";
import { heldFace } from "./hand.js";
import { seatPlace } from "./seats.js";

const FLIGHT = { duration: 320, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const BETWEEN_CARDS_MS = 45;
const DRAW_AFTER_SWEEP_MS = 220;
const MOST_DRAWN = 6;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {Map<Card, DOMRect>} Places */

/**
 * @param {State | null} state
 * @returns {Places}
 */
export function placesOfCards(state) {
  const places = new Map();
  for (const card of state ? [...state.hand, ...state.pairs.flat()] : []) {
    places.set(card, (heldFace(card) ?? laidFace(card))?.getBoundingClientRect());
  }
  return places;
}

/**
 * @param {State | null} before At the same table, or else nothing.
 * @param {State} state
 * @param {Places} places Where the cards of `before` were.
 * @param {PastBout | null} swept The bout that has just left the table.
 */
export function fly(before, state, places, swept) {
  const isFreshDeal = state.bout === 1 && !state.pairs.length && !state.result;
  if (calm.matches || !(before || isFreshDeal)) return;
  state.pairs.forEach((pair, index) => {
    const authors = [state.authors[index] ?? state.defender, state.defender];
    pair.forEach((card, layer) => {
      arrive(laidFace(card), places.get(card) ?? seatPlace(authors[layer]));
    });
  });
  if (swept) sweep(swept, places);
  if (!before || before.stock > state.stock) deal(before, state, places, swept);
}

/**
 * @param {PastBout} bout
 * @param {Places} places
 */
function sweep(bout, places) {
  const goal = bout.taken ? seatPlace(bout.defender) : byId("discard").getBoundingClientRect();
  bout.pairs.flat().forEach((card, index) => {
    const [from, held] = [places.get(card), heldFace(card)];
    if (from && held) arrive(held, from);
    else if (from) pass(face(card), from, goal, (index * BETWEEN_CARDS_MS) / 2);
  });
}

/**
 * @param {State | null} before
 * @param {State} state
 * @param {Places} places
 * @param {PastBout | null} swept
 */
function deal(before, state, places, swept) {
  const stock = byId("stock").getBoundingClientRect();
  /** @param {number} index */
  const delay = (index) => (swept ? DRAW_AFTER_SWEEP_MS : 0) + index * BETWEEN_CARDS_MS;
  const drawn = state.hand.filter((card) => !places.has(card));
  drawn.forEach((card, index) => {
    arrive(heldFace(card), stock, delay(index));
  });
  state.seats.forEach(({ cards }, position) => {
    if (position === state.you) return;
    const taken = swept?.taken && swept.defender === position ? swept.pairs.flat().length : 0;
    const count = cards - taken - (before?.seats[position].cards ?? 0);
    for (let index = 0; index < Math.min(count, MOST_DRAWN); index++) {
      pass(back(), stock, seatPlace(position), delay(index));
    }
  });
}

/**
 * @param {HTMLElement | null | undefined} node
 * @param {DOMRect} from
 */
function arrive(node, from, delay = 0) {
  if (!node) return;
  const [x, y] = between(node.getBoundingClientRect(), from);
  if (Math.hypot(x, y) < 2) return;
  const scale = Math.min(1.3, from.width / node.offsetWidth);
  const start = { translate: `${x}px ${y}px`, scale, opacity: delay ? 0 : 1, offset: 0 };
  node.animate([start, { opacity: 1, offset: 0.1 }], { ...FLIGHT, delay, fill: "backwards" });
}

/**
 * A card that is seen only on its way.
 * @param {HTMLElement} node
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} delay
 */
function pass(node, from, to, delay) {
  const [x, y] = between(from, to);
  const width = node.matches(".back") ? from.width * 0.7 : from.width;
  setPixels(node, { card: width, x: from.x + (from.width - width) / 2, y: from.y });
  byId("flights").append(node);
  const end = { translate: `${x}px ${y}px`, scale: 0.5, rotate: "25deg", opacity: 0 };
  const flight = node.animate([{ opacity: 1, offset: 0.85 }, end], { ...FLIGHT, delay });
  flight.onfinish = () => node.remove();
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function between(from, to) {
  return [
    to.x + to.width / 2 - (from.x + from.width / 2),
    to.y + to.height / 2 - (from.y + from.height / 2),
  ];
}
