// The player's fan of cards. Each is a button as large as the part of it that shows.

/** @import {Table} from "../protocol.js" */
import { face, HEIGHT_TO_WIDTH, spoken } from "../cards.js";
import { html, measured } from "../html.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { waysToPlay } from "./moves.js";

// As shares of a card's width. A strip and a row's step each show a card's whole index.
const NARROWEST_STRIP = 0.46;
const WIDEST_STRIP = 0.96;
const ROW_STEP = 0.9;
const HEADROOM = 0.2;
const SAG = 0.13;
const FAN_DEGREES = 5;
const MARGIN_PX = 10;
const FINGER_PX = 24;
const ABOVE_AND_BELOW_PX = 165; // the heading, the lines and the keys
const FELT_PX = [145, 185]; // the bout, with one row of seats or two

let usesKeys = false;
let lastIndex = 0;

/** @param {Table} table */
export function hand(table) {
  const cards = table.hand;
  const { rows, perRow, width, step } = layout(table);
  const height = width * HEIGHT_TO_WIDTH;
  const headroom = rows > 1 ? 4 : width * HEADROOM;
  const isPlayable = cards.map((card) => waysToPlay(table, card).length > 0);
  const kept = cards.indexOf(state.focused ?? "");
  const stop = kept < 0 ? Math.max(0, isPlayable.indexOf(true)) : kept;

  const buttons = cards.map((card, index) => {
    const [row, place] = [Math.floor(index / perRow), index % perRow];
    const inRow = Math.min(perRow, cards.length - row * perRow);
    const fromMiddle = place - (inRow - 1) / 2;
    const bend = rows > 1 ? 0 : fromMiddle / Math.max(2.5, (inRow - 1) / 2);
    const style = {
      left: `calc(50% + ${fromMiddle * step - width / 2}px)`,
      top: `${headroom + width * (ROW_STEP * row + 0.08 * bend ** 2)}px`,
      width: `${place === inRow - 1 ? width : step}px`,
      height: `${row === rows - 1 ? height * 0.92 : width * ROW_STEP}px`,
      "--angle": `${bend * FAN_DEGREES}deg`,
    };
    const looks = [
      !isPlayable[index] && table.task && "idle",
      card === state.chosen && "chosen",
      card === state.dragged && "dragged",
      state.sent.includes(card) && "sent",
      state.hinted.includes(card) && "hinted",
    ];
    return html`<button type="button" key=${card} class=${looks.filter(Boolean).join(" ")}
      data-card=${card} data-playable=${isPlayable[index] ? "" : undefined} style=${style}
      aria-label=${spoken(card) + (isPlayable[index] ? `, ${say("live-can")}` : "")}
      tabindex=${index === stop ? 0 : -1} onFocus=${() => noteFocus(card, index)}
    >${face(card, table.trump)}</button>`;
  });

  const style = {
    "--card": `${width}px`,
    height: `${headroom + height + width * (rows > 1 ? ROW_STEP * (rows - 1) : SAG)}px`,
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => moveFocus(event, perRow);
  return html`<section id="hand" ref=${measured} class=${rows > 1 ? "" : "fanned"} data-hand
    aria-label=${say("live-hand")} tabindex="-1" style=${style} onKeyDown=${onKey}>${buttons}</section>`;
}

/** The key that had the focus may be gone with the move, and the focus must stay in the game. */
export function keepFocus() {
  if (!usesKeys || document.activeElement !== document.body) return;
  const rest = document.querySelector("#hand, [data-result] button, main button");
  if (buttons().length)
    focusAt(
      buttons().findIndex((b) => b.dataset.card === state.focused),
      lastIndex,
    );
  else if (rest instanceof HTMLElement) rest.focus();
}

/**
 * The fewest rows in which every card shows its index. More rows make smaller cards.
 * @param {Table} table
 */
function layout({ hand: { length: count }, seats }) {
  const page = state.sizes.page ?? { width: innerWidth, height: innerHeight };
  const room = (state.sizes.hand?.width || page.width) - 2 * MARGIN_PX;
  const isBeside = room < page.width * 0.7 && page.height < 480;
  const tallest = isBeside
    ? page.height - ABOVE_AND_BELOW_PX
    : Math.min(0.33 * page.height, page.height - ABOVE_AND_BELOW_PX - FELT_PX[+(seats.length > 5)]);
  for (let rows = 1; ; rows++) {
    const perRow = Math.max(1, Math.ceil(count / rows));
    const largest = Math.min(room / 4.4, page.height / (isBeside ? 4 : 7.2), 112);
    const fitting = room / (1 + NARROWEST_STRIP * (perRow - 1));
    const width = Math.min(largest, fitting, tallest / (HEIGHT_TO_WIDTH + ROW_STEP * (rows - 1)));
    const step = Math.min(width * WIDEST_STRIP, (room - width) / Math.max(1, perRow - 1));
    const isSqueezed = width === fitting && width < 0.75 * largest && rows < 2;
    if ((step >= FINGER_PX && !isSqueezed) || rows >= count) return { rows, perRow, width, step };
  }
}

/**
 * @param {string} card
 * @param {number} index
 */
function noteFocus(card, index) {
  [state.focused, lastIndex] = [card, index];
}

function buttons() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-hand] [data-card]")]);
}

/**
 * @param {number} index
 * @param {number} otherwise
 */
function focusAt(index, otherwise) {
  const cards = buttons();
  (cards[index] ?? cards[Math.min(otherwise, cards.length - 1)]).focus();
}

/**
 * Tab stops once in the hand, and the arrows move within it.
 * @param {KeyboardEvent} event
 * @param {number} perRow
 */
function moveFocus(event, perRow) {
  const [index, last] = [
    buttons().indexOf(/** @type {HTMLElement} */ (event.target)),
    buttons().length - 1,
  ];
  const below =
    Math.floor(index / perRow) < Math.floor(last / perRow) ? Math.min(index + perRow, last) : index;
  const steps = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index - perRow,
    ArrowDown: below,
  };
  const next = { ...steps, Home: 0, End: last }[event.key];
  if (next === undefined || index < 0) return;
  event.preventDefault();
  focusAt(next, index);
}

addEventListener("keydown", () => (usesKeys = true), { capture: true });
addEventListener("pointerdown", () => (usesKeys = false), { capture: true });
