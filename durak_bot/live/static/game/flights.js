// Cards in the air, worked out from the tables before and after. The page is already in the new one.

/** @import {Card, PastBout, Table} from "../protocol.js" */
import { sound } from "../sound.js";
import { slowness } from "../state.js";

const FLIGHT_MS = 320;
const BETWEEN_CARDS_MS = 45;
const DRAW_AFTER_SWEEP_MS = 220;
const MOST_DRAWN = 4;
const FRAMES_TO_SETTLE = 3;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {Map<Card, {node: HTMLElement, box: DOMRect}>} Places */

/** @returns {Places} */
export function placesOfCards() {
  const places = new Map();
  for (const holder of document.querySelectorAll("[data-card]")) {
    const node = holder.querySelector(".face") ?? holder;
    places.set(holder.getAttribute("data-card"), { node, box: node.getBoundingClientRect() });
  }
  return places;
}

/**
 * @param {Table | null} before At the same table, or else nothing.
 * @param {Table} table
 * @param {Places} were
 * @param {PastBout | null} swept The bout that has just left the table.
 */
export function fly(before, table, were, swept) {
  const isFreshDeal = table.bout === 1 && !table.pairs.length && !table.result;
  if (!(before || isFreshDeal)) return;
  const isDealt = !before || before.stock > table.stock;
  if (swept) sound(swept.taken ? "take" : "sweep");
  else if (table.pairs.flat().length > (before?.pairs.flat().length ?? 0)) sound("play");
  if (isDealt) sound("deal");
  if (calm.matches) return;

  // All is measured before anything moves, so that the page is laid out once.
  const [are, stock, discard] = [placesOfCards(), boxOf("#stock"), boxOf("#discard")];
  const seats = table.seats.map((_, position) => boxOf(`[data-seat="${position}"]`));
  /** @param {number} index */
  const dealtAfter = (index) => (swept ? DRAW_AFTER_SWEEP_MS : 0) + index * BETWEEN_CARDS_MS;
  let drawn = 0;
  for (const [card, { node, box }] of are) {
    const pair = table.pairs.findIndex((cards) => cards.includes(card));
    const author = table.pairs[pair]?.[0] === card ? table.authors[pair] : table.defender;
    const from = were.get(card)?.box ?? (pair < 0 ? null : seats[author ?? table.defender]);
    arrive(node, box, from ?? stock, from ? 0 : dealtAfter(drawn++));
  }
  swept?.pairs.flat().forEach((card, index) => {
    const [was, goal] = [were.get(card), swept.taken ? seats[swept.defender] : discard];
    if (was && !are.has(card)) depart(was.node, was.box, goal, (index * BETWEEN_CARDS_MS) / 2);
  });
  table.seats.forEach(({ cards }, position) => {
    const taken = swept?.taken && swept.defender === position ? swept.pairs.flat().length : 0;
    const count = cards - taken - (before?.seats[position].cards ?? 0);
    if (!isDealt || position === table.you) return;
    for (let index = 0; index < Math.min(count, MOST_DRAWN); index++) {
      const back = Object.assign(document.createElement("span"), { className: "back" });
      depart(back, stock, seats[position], dealtAfter(index));
    }
  });
}

/** @param {Card} card One that was refused goes back to its place, and says no. */
export function shake(card) {
  const node = placesOfCards().get(card)?.node;
  node?.style.removeProperty("translate");
  if (!calm.matches) node?.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 300);
}

/** @param {string} selector */
function boxOf(selector) {
  return document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
}

/**
 * @param {HTMLElement} node
 * @param {DOMRect} box
 * @param {DOMRect} from
 * @param {number} delay
 */
function arrive(node, box, from, delay) {
  const [x, y] = between(box, from);
  if (Math.hypot(x, y) < 12) return;
  const scale = Math.min(1.3, from.width / box.width);
  const start = { translate: `${x}px ${y}px`, scale, opacity: delay ? 0 : 1, offset: 0 };
  launch(node, [start, { opacity: 1, offset: 0.1 }], delay);
}

/**
 * A card that is seen only on its way.
 * @param {HTMLElement} model
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} delay
 */
function depart(model, from, to, delay) {
  const [node, [x, y]] = [/** @type {HTMLElement} */ (model.cloneNode(true)), between(from, to)];
  node.removeAttribute("data-card");
  Object.assign(node.style, { width: `${from.width}px`, left: `${from.x}px`, top: `${from.y}px` });
  document.getElementById("flights")?.append(node);
  const end = { translate: `${x}px ${y}px`, scale: 0.5, rotate: "25deg", opacity: 0 };
  launch(node, [{ opacity: 1, offset: 0.85 }, end], delay).onfinish = () => node.remove();
}

/**
 * It sets off once the new table is laid out and painted, or a slow phone would skip its start.
 * @param {HTMLElement} node
 * @param {Keyframe[]} keyframes
 * @param {number} delay
 */
function launch(node, keyframes, delay) {
  const timing = { duration: FLIGHT_MS * slowness(), delay: delay * slowness(), easing: EASING };
  const flight = node.animate(keyframes, { ...timing, fill: "backwards" });
  /** @param {number} frames */
  const wait = (frames) => (frames ? requestAnimationFrame(() => wait(frames - 1)) : flight.play());
  flight.pause();
  wait(FRAMES_TO_SETTLE);
  return flight;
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
