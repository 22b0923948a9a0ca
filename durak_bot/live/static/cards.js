// A card: its drawing, its names and its place in a hand.

/** @import {Card, Pair} from "./protocol.js" */

import { element, svg } from "./dom.js";
import { say } from "./words.js";

export const HEIGHT_TO_WIDTH = 1.4;
const COURTS = ["J", "Q", "K", "A"];
const SUITS = "SHDC";

/** @param {Card} card */
export function suitOf(card) {
  return card.slice(-1);
}

/** @param {Card} card */
export function rankOf(card) {
  return Number(card.slice(0, -1)) || 11 + courtOf(card);
}

/**
 * From the cheapest to the dearest, as in the chat.
 * @param {Card[]} cards
 * @param {Card} trump
 */
export function sorted(cards, trump) {
  /** @param {Card} card */
  const cost = (card) =>
    (suitOf(card) === suitOf(trump) ? 100 : 0) + 4 * rankOf(card) + SUITS.indexOf(suitOf(card));
  return [...cards].sort((one, other) => cost(one) - cost(other));
}

/** @param {Card} card */
export function written(card) {
  return `${rankLetter(card)}${"♠♥♦♣"[SUITS.indexOf(suitOf(card))]}`;
}

/** @param {Card} card */
export function spoken(card) {
  const rank = say("live-courts").split(", ")[courtOf(card)] ?? rankOf(card);
  const suit = say("live-suits").split(", ")[SUITS.indexOf(suitOf(card))];
  return say("live-card", { rank, suit });
}

/** @param {Pair} pair */
export function spokenPair(pair) {
  const [attack, defence] = pair.map(spoken);
  return defence ? say("live-pair", { attack, defence }) : attack;
}

/** @param {Card} card */
export function face(card) {
  const suit = suitOf(card);
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("text", { x: 20, y: 33, class: rankOf(card) === 10 ? "ten" : "" }, rankLetter(card)),
    pip(suit, 7, 39, 26),
    ...body(card),
  );
  return element("span", `face suit-${suit}`, drawing);
}

export function back() {
  return element("span", "face back");
}

/** @param {Card} card */
export function suitSign(card) {
  const sign = svg("svg", { viewBox: "0 0 20 20" }, pip(suitOf(card), 0, 0, 20));
  return element("span", `sign suit-${suitOf(card)}`, sign);
}

/** @param {Card} card */
function body(card) {
  const suit = suitOf(card);
  if (card[0] === "A") {
    return [svg("circle", { cx: 60, cy: 97, r: 33, class: "halo" }), pip(suit, 38, 75, 44)];
  }
  if (courtOf(card) < 0) return [pip(suit, 36, 74, 54)];
  const badge = pip(suit, 55, 111, 18);
  badge.classList.add("badge");
  return [
    svg("rect", { x: 35, y: 40, width: 58, height: 93, rx: 6, class: "halo" }),
    svg("use", { href: `#${card[0]}`, x: 35, y: 46, width: 58, height: 87 }),
    badge,
  ];
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  return svg("use", { href: `#${suit}`, x, y, width: size, height: size });
}

/** @param {Card} card */
function courtOf(card) {
  return COURTS.indexOf(card[0]);
}

/** @param {Card} card */
function rankLetter(card) {
  return say("court-letters")[courtOf(card)] ?? card.slice(0, -1);
}
