// Reading the list of legal moves. The page knows no rules of its own.

/** @import {Card, State} from "./protocol.js" */

import { rankOf, suitOf } from "./cards.js";

/**
 * @typedef {object} Move
 * @property {string} text
 * @property {string} kind
 * @property {Card[]} cards The player's own.
 * @property {Card} [target] The card that it beats.
 */

/**
 * @param {string} text
 * @returns {Move}
 */
export function readMove(text) {
  const [kind, ...cards] = text.split(" ");
  const target = kind === "beat" ? cards.shift() : undefined;
  return { text, kind, cards, target };
}

/**
 * @param {State} state
 * @param {Card} card
 */
export function waysToPlay(state, card) {
  return state.moves.map(readMove).filter(({ cards }) => cards.length === 1 && cards[0] === card);
}

/**
 * For each rank, the largest set that may go together, and the largest that keeps the trump.
 * @param {State} state
 */
export function sets(state) {
  const all = state.moves.map(readMove).filter(({ cards }) => cards.length > 1);
  /** @param {Move} move */
  const keepsTrump = ({ cards }) => cards.every((card) => suitOf(card) !== suitOf(state.trump));
  all.sort((a, b) => b.cards.length - a.cards.length || +keepsTrump(b) - +keepsTrump(a));
  const ranks = [...new Set(all.map(({ cards }) => rankOf(cards[0])))].sort((a, b) => a - b);
  return ranks.flatMap((rank) => {
    const ofRank = all.filter(({ cards }) => rankOf(cards[0]) === rank);
    return [...new Set([ofRank.find(keepsTrump) ?? ofRank[0], ofRank[0]])];
  });
}
