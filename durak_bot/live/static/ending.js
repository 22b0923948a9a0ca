// The result, the rematch, and the pages of the replay and the review.

/** @import {Connection} from "./connection.js" */
/** @import {Leaf, Position, State} from "./protocol.js" */

import { face, sorted, spoken } from "./cards.js";
import { pairOf } from "./centre.js";
import { byId, element, key, paragraphs, refill } from "./dom.js";
import { closeSheet, openSheet, sheet } from "./sheet.js";
import { say, toast } from "./words.js";

/**
 * @param {State} state
 * @param {Connection} connection
 * @param {HTMLElement} wayOn The key for a game that offers nothing more.
 */
export function drawEnding({ result, table, trump }, connection, wayOn) {
  byId("game").classList.toggle("ended", result !== null);
  if (!result) return refill(byId("ending"), []);
  /**
   * @param {string} type
   * @param {string} label
   */
  const asking = (type, label, look = "", request = { table }) => {
    const node = key(say(label), () => ask(node, { type, ...request }, trump, connection), look);
    Object.assign(node.dataset, { action: type, of: request.table });
    return node;
  };
  const dealing = { table: result.deal ?? table, without_unconfirmed: true };
  const confirmDealing = () =>
    openSheet(say("deal-without-them"), paragraphs([result.call, say("live-deal-question")]), [
      asking("deal", "deal-without-them", "grave", dealing),
      key(say("cancel"), closeSheet),
    ]);
  const showDetails = () => openSheet(say("details"), paragraphs(result.tallies), []);
  const [headline, ...more] = result.verdict;
  const panel = element(
    "div",
    "result",
    element("h2", "", headline),
    ...paragraphs([result.own, result.call]),
    result.decline ? asking("decline", "decline") : "",
    ...paragraphs([...more, result.series]),
    result.tallies.length ? key(say("details"), showDetails, "", { of: String(table) }) : "",
  );
  panel.dataset.result = "";
  refill(byId("ending"), [panel]);
  const asked = { action: "ask-deal", of: result.call };
  refill(byId("actions"), [
    ...(result.replay ? [asking("replay", "replay"), asking("review", "review")] : [wayOn]),
    ...(result.rematch && !result.accepted ? [asking("rematch", "rematch", "main")] : []),
    ...(result.deal ? [key(say("deal-without-them"), confirmDealing, "", asked)] : []),
  ]);
}

/**
 * @param {HTMLElement} button
 * @param {{type: string, table: number}} request
 * @param {string} trump
 * @param {Connection} connection
 */
async function ask(button, request, trump, connection) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  closeSheet();
  if (request.type === "review") toast(say("review-begun"));
  const { text, pages } = await connection.ask(request);
  button.removeAttribute("aria-busy");
  toast(text);
  // A review may come when the next game has begun, and must not cover it.
  if (pages?.length && byId("ending").hasChildNodes()) turnTo(pages, 0, trump);
}

/**
 * @param {Leaf[]} pages
 * @param {number} index
 * @param {string} trump
 * @param {string} [pressed]
 */
function turnTo(pages, index, trump, pressed) {
  const { heading, lines, position } = pages[index];
  const keys = Object.entries({ back: index - 1, next: index + 1 }).map(([label, goal]) => {
    const node = key(say(label), () => turnTo(pages, goal, trump, label), "", { turn: label });
    node.disabled = !pages[goal];
    return node;
  });
  const content = [...paragraphs(lines), ...(position ? laidOpen(position, trump) : [])];
  openSheet(heading, content, pages.length > 1 ? keys : [], position ? "tall" : "");
  /** @type {HTMLElement | null} */ (sheet.querySelector(`[data-turn="${pressed}"]`))?.focus();
}

/**
 * @param {Position} position
 * @param {string} trumpCard
 */
function laidOpen({ trump, pairs, seats, marks }, trumpCard) {
  const felt = element("div", "past-bout", ...pairs.map(pairOf), element("p", "", trump));
  const hands = seats.map(({ name, role, cards, hand }) => {
    const about = [role && say(`picture-${role}`), say("live-cards", { number: cards })];
    const faces = sorted(hand, trumpCard).map((card) => {
      const node = face(card);
      node.setAttribute("role", "img");
      node.setAttribute("aria-label", spoken(card));
      node.dataset.mark = marks[card] ?? "";
      return node;
    });
    const caption = element("small", "faint", about.filter(Boolean).join(" · "));
    const heading = element("p", "", element("bdi", "", name), " ", caption);
    return element("div", "past-hand", heading, element("div", "", ...faces));
  });
  return [felt, ...hands];
}
