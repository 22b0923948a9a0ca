// A game's screen: its heading, the table, the lines, the hand and the keys below it.

/** @import {Move} from "./moves.js" */
/** @import {Card, Table} from "../protocol.js" */
import { spoken, written } from "../cards.js";
import { ask } from "../connection.js";
import { html, icon, key, suited } from "../html.js";
import { goHome, open } from "../navigation.js";
import { state, update } from "../state.js";
import { announce, say } from "../words.js";
import { centre } from "./centre.js";
import { confetti, ending } from "./ending.js";
import { hand } from "./hand.js";
import { askToStop, openMenu, openReactions, openSets, reactionText } from "./menus.js";
import { readMove, sets, waysToPlay } from "./moves.js";
import { cancelChoice, hint, play } from "./playing.js";
import { openHand, practiceKeys } from "./practice.js";
import { badge, opponents } from "./seats.js";

const BUBBLE_MS = 3500;
const MOST_CARDS_BESIDE_A_TIP = 10;

/** @param {Table} table */
export function game(table) {
  const { you, result, practice } = table;
  const looks = [
    table.task && "asked",
    you === null && "watching",
    result && "over",
    practice && "practice",
  ];
  return html`<main id="game" class=${looks.filter(Boolean).join(" ")} aria-busy=${state.isWaiting}>
    ${heading(table)}${practice?.solved && confetti()}
    ${result ? ending(table, result) : [opponents(table, openHand(table)), centre(table), lines(table), you !== null && [hand(table), footer(table, you)]]}
  </main>`;
}

/**
 * @param {number} seat
 * @param {string} word
 */
export function showBubble(seat, word) {
  const text = reactionText(word);
  update({ bubbles: { ...state.bubbles, [seat]: text } });
  announce(`${state.table?.seats[seat]?.name}: ${text}`);
  setTimeout(() => {
    if (state.bubbles[seat] === text) update({ bubbles: { ...state.bubbles, [seat]: "" } });
  }, BUBBLE_MS);
}

/** @param {Table} table */
function heading(table) {
  const waiting = state.agenda.tables.find(
    (each) => each.waits && each.table !== table.table && !each.rematch,
  );
  const hall = table.you === null || table.seats[table.you].role === "out" ? table.hall : null;
  const isAskedToStop = table.votes.length > 0;
  const said = Object.entries(table.result ? state.bubbles : {}).find(([, text]) => text);
  const title = said
    ? `${table.seats[Number(said[0])].name}: ${said[1]}`
    : (state.agenda.tables.some((each) => each.seeks) && say("seek-heading")) ||
      table.title ||
      table.rules;
  return html`<header>
    ${table.result || table.practice ? icon("home", say("live-home"), goHome) : icon("menu", say("menu"), () => openMenu(table))}
    <h1 dir="auto">${title}</h1>
    ${waiting && key(say("live-your-move"), () => open(waiting), "waiting", "main small", { "data-open": waiting.table })}
    ${isAskedToStop && key(`${say("stop")}?`, () => askToStop(table), "vote", "grave small")}
    ${hall && !table.result && icon("cup", say("live-standings"), () => open({ ticket: hall }))}
    ${table.hint && icon("hint", say("hint"), hint)}
    ${table.reacts && icon("react", say("live-react"), openReactions)}
  </header>`;
}

/** @param {Table} table */
function lines({ prompt, tip, story, news, partners, standing, you, hand }) {
  const { chosen } = state;
  const hasLeft = standing === "left" || standing === "kicked";
  const note =
    you === null
      ? say("live-watching")
      : (hand.length <= MOST_CARDS_BESIDE_A_TIP && tip) || news.at(-1) || story || partners;
  return html`<div id="lines">
    <p id="prompt">${suited(chosen ? say("prompt-choose", { card: written(chosen) }) : prompt)}</p>
    <p id="note">${!chosen && !hasLeft && suited(note)}</p>
  </div>`;
}

/**
 * @param {Table} table
 * @param {number} you
 */
function footer(table, you) {
  if (state.chosen) {
    const choices = waysToPlay(table, state.chosen).map((move) => offer(move, "data-choice"));
    return html`<footer class="choices">${choices}${key(say("cancel"), cancelChoice, "cancel")}</footer>`;
  }
  const together = sets(table);
  return html`<footer>
    ${table.practice ? practiceKeys(table.practice) : badge(table, you)}
    ${together.length === 1 && together[0].kind === "attack" ? offer(together[0], "data-set") : together.length > 0 && key(say("live-several"), openSets, "sets", "offer")}
    ${actions(table)}
  </footer>`;
}

/** @param {Table} table */
function actions({ table, bout, standing, ahead, moves, take, pass }) {
  if (standing === "away")
    return key(say("im-back"), () => ask({ type: "back", table }), "back", "main");
  if (standing === "left" || standing === "kicked") return key(say("live-home"), goHome, "go-home");
  if (ahead) {
    return key(
      ahead.label,
      () => ask({ type: "pass_ahead", table, bout, is_on: !ahead.on }),
      "pass-ahead",
    );
  }
  return [
    moves.includes("take") && key(take, () => play(readMove("take")), "take", "grave"),
    moves.includes("pass") && key(pass, () => play(readMove("pass")), "pass", "main"),
  ];
}

/**
 * @param {Move} move
 * @param {string} mark
 */
function offer(move, mark) {
  const attributes = { [mark]: move.text, "aria-label": label(move, spoken) };
  return key(label(move, written), () => play(move), move.text, "offer", attributes);
}

/**
 * @param {Move} move
 * @param {(card: Card) => string} name
 */
function label({ kind, cards, target }, name) {
  if (kind === "beat" && target) return say("choice-beat", { attack: name(target) });
  const names = cards.map(name).join(" ");
  return kind === "attack" ? names : say(`choice-${kind}`, { cards: names });
}

setInterval(() => state.table?.clocks.some(({ runs }) => runs) && update(), 1000);
