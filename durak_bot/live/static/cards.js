// Cards, drawn and named. Their art comes with the page, from the file that the chat draws from.

/** @import {Card} from "./protocol.js" */
import { html } from "./html.js";
import { say } from "./words.js";

export const HEIGHT_TO_WIDTH = 1.38;
const COURTS = "JQKA";
const SUITS = "SHDC";

/** @type {Record<number, [number, number, number][]>} By rank: each pip's middle and size. */
const PIPS = JSON.parse(document.getElementById("pips")?.textContent ?? "");
/** @type {Map<string, object>} */
const drawings = new Map();

/** @param {Card} card */
export function suitOf(card) {
  return card.slice(-1);
}

/** @param {Card} card */
export function rankOf(card) {
  return Number.parseInt(card, 10) || 11 + COURTS.indexOf(card[0]);
}

/** @param {Card} card */
export function written(card) {
  return letter(card) + "♠♥♦♣"[SUITS.indexOf(suitOf(card))];
}

/** @param {Card} card */
export function spoken(card) {
  const rank = say("live-courts").split(", ")[rankOf(card) - 11] ?? rankOf(card);
  return say("live-card", {
    rank,
    suit: say("live-suits").split(", ")[SUITS.indexOf(suitOf(card))],
  });
}

/**
 * @param {Card} card
 * @param {Card} [trump]
 */
export function face(card, trump, attributes = {}) {
  const isTrump = trump && suitOf(card) === suitOf(trump);
  const look = `face suit-${suitOf(card)} ${isTrump ? "trump" : ""}`;
  const name = card + letter(card);
  // The same drawing each time, so that it is not compared again.
  if (!drawings.has(name)) drawings.set(name, drawing(card));
  return html`<span class=${look} ...${attributes}>${drawings.get(name)}</span>`;
}

/**
 * Cards side by side, overlapping where they must.
 * @param {Card[]} cards
 * @param {Card} [trump]
 * @param {Record<Card, string>} marks
 */
export function row(cards, trump, marks = {}) {
  return html`<div class="row" role="img" aria-label=${cards.map(spoken).join(", ")}>
    ${cards.map((card, i) => face(card, trump, { "data-mark": marks[card], style: { "--i": i } }))}
  </div>`;
}

/** @param {Card} card */
function letter(card) {
  return say("court-letters")[rankOf(card) - 11] ?? String(rankOf(card));
}

/** @param {Card} card */
function drawing(card) {
  const [suit, text] = [`#${suitOf(card)}`, letter(card)];
  const pips = PIPS[rankOf(card)]?.map(([x, y, size]) => {
    const turned = y > 69 ? `rotate(180 ${x} ${y})` : undefined;
    return html`<use href=${suit} x=${x - size / 2} y=${y - size / 2} width=${size} height=${size}
      transform=${turned} />`;
  });
  return html`<svg viewBox="0 0 100 138" aria-hidden="true">
    <rect x="45" y="7" width="50" height="124" rx="3" />
    ${pips ?? html`<use href="#${card[0]}" x="45" y="7" width="50" height="124" />`}
    <text x="23" y="42" textLength=${text.length > 1 ? 40 : undefined}
      lengthAdjust="spacingAndGlyphs">${text}</text>
    <use href=${suit} x="7" y="52" width="32" height="32" />
  </svg>`;
}
