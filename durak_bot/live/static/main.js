// Wiring: what each frame from the bot does to the page.

/** @import {Frame, Listed, State} from "./protocol.js" */

import { Connection } from "./connection.js";
import { byId, key } from "./dom.js";
import { drawEnding } from "./ending.js";
import { Menus } from "./menus.js";
import { Playing } from "./playing.js";
import { showReaction } from "./seats.js";
import { closeSheet, sheet } from "./sheet.js";
import { Stage } from "./stage.js";
import * as telegram from "./telegram.js";
import { announce, say, speak } from "./words.js";

telegram.start();
speak(telegram.clientLanguage);
showNotice(say("live-connecting"), []);

const connection = new Connection(hear);
const stage = new Stage(afterDrawing);
const playing = new Playing(connection, offerBack);
const menus = new Menus(connection);
/** @type {State | null} */
let told = null;

/** @param {Frame} frame */
function hear(frame) {
  if (frame.type === "state") {
    speak(frame.language);
    byId("notice").hidden = true;
    byId("game").hidden = false;
    byId("game").classList.toggle("watching", frame.you === null);
    stage.show(frame);
  } else if (frame.type === "welcome" || frame.type === "tables") {
    if (frame.type === "welcome" && !told) speak(frame.language);
    if (connection.ticket) menus.follow(frame.tables);
    else chooseFirstTable(frame.tables);
  } else if (frame.type === "reaction") {
    showReaction(frame.seat, frame.emoji);
    announce(`${told?.seats[frame.seat]?.name}: ${frame.emoji}`);
  } else if (frame.type === "farewell") {
    closeSheet();
    showNotice(frame.text, frame.retry ? [retryKey()] : []);
  }
}

/**
 * @param {State} state
 * @param {boolean} isNewest Otherwise it is a finished bout, which is about to be cleared.
 */
function afterDrawing(state, isNewest) {
  byId("game").classList.toggle("asked", state.task !== null);
  playing.show(state);
  menus.show(state);
  drawEnding(state, connection, menus.chooserKey());
  if (!isNewest) return;
  const before = told?.table === state.table ? told : null;
  if (told && !before) closeSheet();
  connection.noteDrawn(state.frame, state.task !== null || !before);
  tellNews(before, state);
  told = state;
}

/**
 * @param {State | null} before
 * @param {State} state
 */
function tellNews(before, state) {
  const known = before ? linesOf(before) : [];
  const fresh = linesOf(state).filter((line) => line && !known.includes(line));
  if (fresh.length) announce(fresh.join(" "));
  if (!before || state.you === null) return;
  if (state.result && !before.result) {
    telegram.buzz(state.seats[state.you].role === "fool" ? "warning" : "success");
  } else if (state.task && !before.task) {
    telegram.buzz("medium");
  }
}

/** @param {State} state */
function linesOf({ news, votes, prompt, result }) {
  return [
    ...news,
    ...votes,
    prompt,
    ...(result ? [...result.verdict, result.own, result.call] : []),
  ];
}

/** @param {Listed[]} tables */
function chooseFirstTable(tables) {
  if (tables.length === 1) menus.open(tables[0]);
  else if (tables.length) showNotice(say("which-table"), menus.tableKeys(tables));
  else showNotice(say("live-no-game"), [retryKey()]);
}

/**
 * @param {string} text
 * @param {HTMLElement[]} keys
 */
function showNotice(text, keys) {
  byId("game").hidden = true;
  byId("notice").hidden = false;
  byId("notice-text").textContent = text;
  byId("notice-keys").replaceChildren(...keys);
}

function retryKey() {
  return key(say("live-retry"), () => location.reload(), "main");
}

function offerBack() {
  telegram.showBack(sheet.open || playing.isChoosing);
}

sheet.addEventListener("open", offerBack);
sheet.addEventListener("close", offerBack);
telegram.onBack(() => (sheet.open ? closeSheet() : playing.cancel()));
addEventListener("keydown", (event) => event.key === "Escape" && playing.cancel());
