// Wiring: what each frame from the bot does to the state, and how the state is drawn.

/** @import {Frame, Table} from "./protocol.js" */
import { connection } from "./connection.js";
import { game, showBubble } from "./game/game.js";
import { followGestures } from "./game/gestures.js";
import { keepFocus } from "./game/hand.js";
import { cancelChoice } from "./game/playing.js";
import { show } from "./game/stage.js";
import { closeSheet, html, key, measured, suited } from "./html.js";
import { arriveHome, followNewGame, goHome, open, start, takeHeldSeat } from "./navigation.js";
import { hall } from "./screens/hall.js";
import { home } from "./screens/home.js";
import { lobby } from "./screens/lobby.js";
import { me } from "./screens/me.js";
import { allowSound } from "./sound.js";
import { drawWith, state, update } from "./state.js";
import * as telegram from "./telegram.js";
import { render } from "./vendor/preact.js";
import { say, speak, toast } from "./words.js";

const INVITATION = "join";
const TOURNAMENTS_AGAIN_MS = 20_000;
const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {Table} A frame holds only what has changed since the last. */
let told;

/** @param {Frame} frame */
function hear(frame) {
  if (frame.type === "state") {
    const before = state.screen === "table" ? told : null;
    told = { ...told, ...frame };
    if (before && (before.table !== told.table || !before.lobby !== !told.lobby)) listAgain();
    speak(told.language);
    show(told, "clocks" in frame);
    if (frame.lobby?.held) takeHeldSeat(told.table);
  } else if (frame.type === "hall") {
    update({ screen: "hall", hall: frame, table: null });
  } else if (frame.type === "welcome") {
    if (!connection.ticket || state.screen === "hall") speak(frame.language);
    const isAdrift = state.screen === "notice" || (state.screen === "table" && !connection.ticket);
    update({ agenda: frame, settings: frame.settings, isReachable: frame.reachable });
    if (isAdrift && !connection.ticket) arriveHome();
  } else if (frame.type === "tables") {
    const before = state.agenda.tables;
    update({ agenda: frame });
    followNewGame(before);
  } else if (frame.type === "unseated") {
    arriveHome();
    if (frame.removed) toast(say("no-barred"));
  } else if (frame.type === "reaction") {
    showBubble(frame.seat, frame.emoji);
  } else if (frame.type === "farewell") {
    update({ screen: "notice", sheet: null, notice: { ...frame, isFinal: true } });
  }
}

/** The bot sends no new list for changes at the page's own tables, or in a tournament. */
async function listAgain() {
  const { tables, tournaments } = await connection.ask({ type: "tables" });
  if (tables && tournaments) update({ agenda: { tables, tournaments } });
}

async function freshenHome() {
  if (state.screen !== "home" || state.isOffline || !telegram.isVisible()) return;
  const before = state.agenda.tables;
  await listAgain();
  followNewGame(before);
}

function notice() {
  const { text, retry, isFinal } = state.notice;
  const startAfresh = () => {
    if (!retry) arriveHome();
    location.reload();
  };
  return html`<main class="notice">
    <p role="alert">${text || say("live-connecting")}</p>
    ${isFinal && (retry || connection.ticket) && key(say(retry ? "live-retry" : "live-home"), startAfresh, "retry")}
    ${isFinal && key(say("live-to-chat"), () => telegram.post("web_app_close"), "to-chat", "main")}
  </main>`;
}

function page() {
  const { screen, table } = state;
  const atTable = () => table && (table.lobby ? lobby(table, table.lobby) : game(table));
  const line = html`<p id="toast" role="alert">${suited(state.toast)}</p>`;
  /** @param {MouseEvent} event */
  const closeIfOutside = (event) => event.target === event.currentTarget && closeSheet();
  return html`<div id="page" ref=${measured}>
    ${{ notice, home, me, table: atTable, practice: atTable, hall }[screen]()}
    <p id="offline" role="status">${state.isOffline && say("live-connecting")}</p>
    ${!state.sheet && state.toast && line}
    <div class="unseen" role="log">${state.spoken.map((text) => html`<p key=${text}>${text}</p>`)}</div>
    <dialog aria-labelledby="sheet-title" onClose=${closeSheet} onClick=${closeIfOutside}>
      ${state.sheet && html`<div class="sheet">${state.sheet()}${state.toast && line}</div>`}
    </dialog>
  </div>`;
}

function draw() {
  render(page(), root);
  document.body.classList.toggle("four-colours", state.settings.four_colours);
  const dialog = /** @type {HTMLDialogElement} */ (root.querySelector("dialog"));
  if (state.sheet && !dialog.open) dialog.showModal();
  else if (!state.sheet && dialog.open) dialog.close();
  keepFocus();
  telegram.showBack(
    Boolean(state.sheet || state.chosen) || !["home", "notice"].includes(state.screen),
  );
}

function goBack() {
  if (state.sheet) closeSheet();
  else if (state.chosen) cancelChoice();
  else if (state.table?.hall && state.table.you === null) open({ ticket: state.table.hall });
  else goHome();
}

// Otherwise guard.js leads to the chat. Such a page never connects, so the hand there goes on.
if (CSS.supports("translate", "1px") && "HTMLDialogElement" in window) {
  telegram.start();
  speak(telegram.clientLanguage);
  document.title = say("live-title");
  drawWith(draw);
  draw();
  followGestures();
  telegram.onBack(goBack);
  telegram.onVisibility(freshenHome);
  setInterval(() => state.agenda.tournaments.length && freshenHome(), TOURNAMENTS_AGAIN_MS);
  addEventListener("keydown", (event) => event.key === "Escape" && cancelChoice());
  addEventListener("click", allowSound, { capture: true });
  const word = telegram.launchTicket ?? "";
  connection.ticket = word.startsWith(INVITATION) ? null : word || null;
  connection.start(hear);
  if (word.startsWith(INVITATION)) start({ type: "accept", ticket: word.slice(INVITATION.length) });
  document.documentElement.dataset.started = "yes";
}
