// Shows each state of a table in turn. A finished bout first lies for a moment, and later states wait.

/** @import {PastBout, Table} from "../protocol.js" */
import { connection } from "../connection.js";
import { sound } from "../sound.js";
import { slowness, state, update } from "../state.js";
import { buzz, isVisible } from "../telegram.js";
import { announce } from "../words.js";
import { watchDeal } from "./fair.js";
import { fly, placesOfCards } from "./flights.js";
import { waysToPlay } from "./moves.js";

const BOUT_LIES_MS = 1000;

/** @type {PastBout | null} */
let lying = null;
/** @type {Table | null} Once it is drawn, nothing. */
let newest = null;
/** @type {Table | null} */
let lastDrawn = null;
/** @type {Table | null} */
let told = null;
let clocksToldAt = 0;
let timer = 0;

/**
 * @param {Table} table
 * @param {boolean} hasNewClocks
 */
export function show(table, hasNewClocks) {
  watchDeal(told?.table === table.table && !told.lobby ? told : null, table);
  newest = told = table;
  if (hasNewClocks) clocksToldAt = performance.now();
  if (table.table !== state.table?.table) lying = null;
  if (!lying) advance();
}

function advance() {
  clearTimeout(timer);
  const [table, shown] = [newest, state.table];
  // The player has gone home while a bout was lying.
  if (!table || (lying && !shown)) return;
  const isSameTable = shown?.table === table.table && !shown.lobby === !table.lobby;
  const before = isSameTable && !table.lobby ? shown : null;
  const swept = before && lying;
  const hasEnded = before && table.last && table.last.bout > (before.last?.bout ?? 0);
  lying = hasEnded && isVisible() ? table.last : null;
  const scene = before && lying ? withBoutLying(before, lying, table.story) : table;
  const were = before ? placesOfCards() : new Map();
  const mayChoose = before?.bout === scene.bout && waysToPlay(scene, state.chosen).length > 0;
  update({
    screen: "table",
    table: scene,
    toldAt: clocksToldAt,
    chosen: mayChoose ? state.chosen : null,
    hinted: [],
    ...(isSameTable ? {} : { sheet: null, bubbles: {}, spoken: [] }),
  });
  if (!table.lobby) fly(before, scene, were, swept);
  if (lying) {
    timer = setTimeout(advance, BOUT_LIES_MS * slowness());
    return;
  }
  connection.noteDrawn(table.frame, table.task !== null, !isSameTable);
  if (!table.lobby) tellNews(before && lastDrawn, table);
  [lastDrawn, newest] = [table, null];
}

/**
 * @param {Table | null} before
 * @param {Table} table
 */
function tellNews(before, table) {
  const known = before ? linesOf(before) : [];
  const fresh = linesOf(table).filter((line) => line && !known.includes(line));
  if (fresh.length) announce(fresh.join(" "));
  if (!before || table.you === null) return;
  if (table.result && !before.result) {
    const isFool = table.seats[table.you].role === "fool";
    buzz(isFool ? "warning" : "success");
    sound(isFool ? "fool" : "safe");
  } else if (table.task && !before.task) {
    buzz("medium");
    sound("turn");
  }
}

/** @param {Table} table */
function linesOf({ story, news, votes, prompt, result }) {
  const ending = result ? [...result.verdict, result.own, result.call] : [];
  return [story, ...news, ...votes, prompt, ...ending];
}

/**
 * The table as it was at the bout's last move, which the bot never sends as a state.
 * @param {Table} before
 * @param {PastBout} bout
 * @param {string} story
 * @returns {Table}
 */
function withBoutLying(before, bout, story) {
  const [laid, seen] = [bout.pairs.flat(), before.pairs.flat()];
  const seats = before.seats.map((seat) => ({ ...seat }));
  bout.pairs.forEach((pair, index) => {
    pair.forEach((card, layer) => {
      const author = seats[layer ? bout.defender : bout.authors[index]];
      if (author && !seen.includes(card)) author.cards = Math.max(0, author.cards - 1);
    });
  });
  if (bout.taken) seats[bout.defender].role = "takes";
  const { pairs, authors, defender } = bout;
  const hand = before.hand.filter((card) => !laid.includes(card));
  const still = { moves: [], clocks: [], task: null, tip: "", story: "", news: [] };
  return { ...before, ...still, seats, pairs, authors, defender, last: bout, hand, prompt: story };
}
