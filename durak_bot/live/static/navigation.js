// Going from screen to screen. The page's address names its table, so that a reload comes back.

/** @import {Listed, Request} from "./protocol.js" */
import { ask, connection } from "./connection.js";
import { state, update } from "./state.js";
import { post } from "./telegram.js";
import { say, toast } from "./words.js";

/** @param {{ticket: string}} place A table, or a tournament. */
export async function open({ ticket }) {
  update({ sheet: null });
  if (await ask({ type: "open", ticket })) remember(ticket);
}

/** @param {Request} request One that leads to a table. */
export async function start(request) {
  update({ sheet: null });
  const answer = await ask(request);
  if (!answer?.ticket) return;
  remember(answer.ticket);
  askForLeaveToWrite();
}

export async function goHome() {
  update({ sheet: null });
  await connection.ask({ type: "home" });
  arriveHome();
}

export function arriveHome() {
  remember(null);
  update({ screen: "home", table: null, sheet: null });
}

/** @param {number} table A seat that waited for Start needs none, now that its page is open. */
export async function takeHeldSeat(table) {
  await connection.ask({ type: "join", table });
  askForLeaveToWrite();
}

/** Without it, the bot cannot call a player who has closed the page. */
export function askForLeaveToWrite() {
  if (state.isReachable) return;
  update({ isReachable: true });
  post("web_app_request_write_access");
}

/** @param {string | null} ticket */
export function remember(ticket) {
  connection.ticket = ticket;
  const address = new URL(location.href);
  address.searchParams.set("table", ticket ?? "");
  history.replaceState(null, "", address);
}

/**
 * A game among people that has just been dealt is opened, unless another such is being played.
 * @param {Listed[]} before
 */
export function followNewGame(before) {
  const { table, agenda } = state;
  const isBusy = table && !table.lobby && !table.result && !table.solo && table.you !== null;
  const isNew = (/** @type {Listed} */ each) =>
    !before.some((t) => t.table === each.table && t.urgent);
  const game = agenda.tables.find((each) => each.urgent && isNew(each));
  if (!game || isBusy || game.table === table?.table) return;
  open(game).then(() => toast(say("live-dealt")));
}
