// From a tap or a drop to a move.

/** @import {Move} from "./moves.js" */
/** @import {Card} from "../protocol.js" */
import { connection } from "../connection.js";
import { state, update } from "../state.js";
import { buzz } from "../telegram.js";
import { toast } from "../words.js";
import { shake } from "./flights.js";
import { readMove, waysToPlay } from "./moves.js";
import { showSteps } from "./practice.js";

/**
 * @param {Card} card
 * @param {string | null} target What it was put on. Even a card with one use asks, if that is not it.
 */
export function pick(card, target = null) {
  const ways = waysToPlay(state.table, card);
  const meant = target && ways[0]?.target ? ways.filter((way) => way.target === target) : ways;
  if (state.isWaiting) return;
  if (!ways.length) return explain(card);
  if (meant.length === 1) return play(meant[0]);
  buzz("light");
  update({ chosen: card, focused: card });
  /** @type {HTMLElement | null} */ (document.querySelector("[data-choice]"))?.focus();
}

export function cancelChoice() {
  if (state.chosen) update({ chosen: null });
}

/** @param {Move} move */
export async function play(move) {
  if (state.isWaiting || !state.table) return;
  const { table, bout, pairs, practice } = state.table;
  buzz("light");
  update({ sent: move.cards, isWaiting: true, chosen: null, sheet: null, toast: "" });
  const request = practice
    ? { type: "practise", subject: practice.subject, attempt: practice.attempt }
    : { type: "play", table, bout, cards_seen: pairs.flat().length };
  const answer = await connection.ask({ ...request, move: move.text });
  await showSteps(answer.steps ?? []);
  update({ sent: [], isWaiting: false });
  if (answer.type === "refused") refuse(answer.text, move.cards);
}

export async function hint() {
  const asked = state.table;
  if (!asked) return;
  const answer = await connection.ask({ type: "hint", table: asked.table });
  if (answer.move && asked.moves.join() !== state.table?.moves.join()) return;
  toast(answer.text);
  update({ hinted: answer.move ? readMove(answer.move).cards : [] });
}

/** @param {Card} card */
async function explain(card) {
  if (!state.table || state.table.result) return;
  const { table, bout, practice } = state.table;
  if (practice) return refuse(practice.unfit, [card]);
  update({ chosen: null, isWaiting: true });
  const answer = await connection.ask({ type: "explain", table, bout, card });
  update({ isWaiting: false });
  refuse(answer.text, [card]);
}

/**
 * @param {string | undefined} reason
 * @param {Card[]} cards
 */
function refuse(reason, cards) {
  toast(reason);
  buzz("error");
  cards.forEach(shake);
}
