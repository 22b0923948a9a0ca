// The page's own check of the deal: against the seal that it saw first, and the cards it was shown.

/** @import {Card, Proof, Table} from "../protocol.js" */
import { ask, connection } from "../connection.js";
import { html, openSheet, paragraphs, sheet } from "../html.js";
import { state, update } from "../state.js";
import { say } from "../words.js";

const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const HAND_SIZE = 6;

/**
 * @typedef {object} Seen What is kept of one table, also through a reload.
 * @property {string} seal
 * @property {boolean} isEarly The seal came before the deal.
 * @property {string} [cut] The page's own part of it.
 * @property {Card[]} [firstHand]
 * @property {[Card, number, number][]} drawn With the stock's size before and after.
 */

/** @type {Map<number, Seen>} */
const seenAt = new Map(recall());

/**
 * @param {Table | null} before At the same table.
 * @param {Table} table
 */
export function watchDeal(before, table) {
  const seen = noteSeal(
    table.table,
    table.seal,
    Boolean(table.lobby),
    Boolean(table.lobby?.seated),
  );
  const next = table.lobby ? null : table.result?.next;
  if (next) noteSeal(next.table, next.seal, true, true);
  if (!seen || table.lobby) return;
  const { hand, stock, pairs, last, result } = table;
  if (table.bout === 1 && !result && hand.length) seen.firstHand ??= hand;
  // After a gap, a new card may be from a bout that the page never saw.
  if (before?.hand.length && (last?.bout ?? 0) - (before.last?.bout ?? 0) <= 1) {
    const known = [...before.hand, ...pairs.flat(), ...(last?.pairs.flat() ?? [])];
    for (const card of hand)
      if (!known.includes(card)) seen.drawn.push([card, before.stock, stock]);
  }
  remember();
  if (result?.proof && !(table.table in state.verdicts)) judge(table, result.proof, seen);
}

export async function openFairDeal() {
  const lines = (await ask({ type: "fair" }))?.lines ?? [];
  openSheet(() => {
    const verdict = state.verdicts[state.table?.table ?? 0];
    const own = verdict && paragraphs([say(`live-fair-${verdict}`)], `verdict ${verdict}`);
    return sheet(say("fair-deal"), html`<div class="fair">${own}${paragraphs(lines)}</div>`);
  });
}

/**
 * @param {number} table
 * @param {string} seal
 * @param {boolean} isEarly
 * @param {boolean} mayCut
 */
function noteSeal(table, seal, isEarly, mayCut) {
  if (seal && !seenAt.has(table)) seenAt.set(table, { seal, isEarly, drawn: [] });
  const seen = seenAt.get(table);
  if (seen && mayCut && seen.cut === undefined) {
    const text = hex(crypto.getRandomValues(new Uint8Array(8)));
    seen.cut = "";
    connection.ask({ type: "cut", table, text }).then(({ type }) => {
      if (type === "done") seen.cut = text;
      remember();
    });
  }
  return seen;
}

/**
 * @param {Table} table
 * @param {Proof} proof
 * @param {Seen} seen
 */
async function judge(table, { secret, cut, size, attempt }, seen) {
  const cards = RANKS.slice(-size / 4).flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
  const places = await Promise.all(cards.map((c) => sha256(`${secret}:${cut}:${attempt}:${c}`)));
  const deck = [...cards].sort((a, b) =>
    places[cards.indexOf(a)] < places[cards.indexOf(b)] ? -1 : 1,
  );
  const rest = deck.slice(table.seats.length * HAND_SIZE);
  const stock = [...rest.slice(1), ...rest.slice(0, 1)];
  const hands = new Set(seen.firstHand?.map((card) => Math.floor(deck.indexOf(card) / HAND_SIZE)));
  const holds = [
    (await sha256(secret)).slice(0, 32) === seen.seal,
    cut.includes(seen.cut ?? ""),
    (rest[0] ?? deck.at(-1)) === table.trump,
    hands.size <= 1 && [...hands].every((block) => block >= 0 && block < table.seats.length),
    seen.drawn.every(([card, was, is]) =>
      stock.slice(stock.length - was, stock.length - is).includes(card),
    ),
  ].every(Boolean);
  const verdict = holds ? (seen.isEarly ? "checked" : "matches") : "broken";
  update({ verdicts: { ...state.verdicts, [table.table]: verdict } });
}

/** @param {string} text */
async function sha256(text) {
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))));
}

/** @param {Uint8Array} bytes */
function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A framed page may be refused its storage, and then forgets at a reload.
function remember() {
  try {
    sessionStorage.setItem("deals", JSON.stringify([...seenAt].slice(-10)));
  } catch {}
}

/** @returns {[number, Seen][]} */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem("deals") ?? "[]");
  } catch {
    return [];
  }
}
