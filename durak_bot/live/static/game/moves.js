// Reading the list of legal moves. The page knows no rules of its own.

/** @import {Card, Table} from "../protocol.js" */
import { rankOf } from "../cards.js";

/**
 * @typedef {object} Move
 * @property {string} text
 * @property {string} kind
 * @property {Card[]} cards The player's own.
 * @property {string} [target] The card that it beats, or "transfer".
 */

/**
 * @param {string} text
 * @returns {Move}
 */
export function readMove(text) {
  const [kind, ...cards] = text.split(" ");
  const passesOn = kind === "transfer" || kind === "show" ? "transfer" : undefined;
  return { text, kind, target: kind === "beat" ? cards.shift() : passesOn, cards };
}

/**
 * @param {Table | null} table
 * @param {Card | null} card
 */
export function waysToPlay(table, card) {
  const moves = table && card ? table.moves.map(readMove) : [];
  return moves.filter(({ cards }) => cards.length === 1 && cards[0] === card);
}

/**
 * Every set that may go together, by rank and the largest first.
 * @param {Table} table
 */
export function sets(table) {
  const all = table.moves.map(readMove).filter(({ cards }) => cards.length > 1);
  return all.sort(
    (a, b) => rankOf(a.cards[0]) - rankOf(b.cards[0]) || b.cards.length - a.cards.length,
  );
}
