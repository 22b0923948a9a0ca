// A finished game's replay or review, a page at a time.

/** @import {Leaf, Position} from "../protocol.js" */
import { row } from "../cards.js";
import { connection } from "../connection.js";
import { practise } from "../game/practice.js";
import { html, key, openSheet, paragraphs, sheet } from "../html.js";
import { state } from "../state.js";
import { say } from "../words.js";

/**
 * @param {"replay" | "review"} type
 * @param {number} table
 */
export async function lookBack(type, table) {
  const waiting = () => sheet(say(type), type === "review" && paragraphs([say("review-begun")]));
  openSheet(waiting);
  const { pages, text } = await connection.ask({ type, table });
  if (state.sheet !== waiting) return;
  if (pages) turnTo(pages, 0);
  else openSheet(() => sheet(say(type), paragraphs([text])));
}

/**
 * @param {Leaf[]} pages
 * @param {number} index
 */
function turnTo(pages, index) {
  const { heading, lines, position, subject } = pages[index];
  /** @type {(name: string, to: number) => unknown} */
  const step = (name, to) =>
    key(say(name), () => turnTo(pages, to), name, "", { disabled: !pages[to] });
  const again = subject && key(say("try-again"), () => practise(subject), "retry-mistake", "main");
  const keys = pages.length > 1 ? [step("back", index - 1), again, step("next", index + 1)] : again;
  const body = html`<div class="leaf">${paragraphs(lines)}${position && picture(position)}</div>`;
  openSheet(() => sheet(heading, body, keys));
}

/** @param {Position} position */
function picture({ trump, pairs, seats, marks }) {
  const hands = seats.map(({ name, role, cards, hand }) => {
    const about = [
      name,
      role && say(`picture-${role}`),
      !hand.length && say("live-cards", { number: cards }),
    ];
    return html`<small dir="auto">${about.filter(Boolean).join(" · ")}</small>
      ${hand.length > 0 && row(hand, undefined, marks)}`;
  });
  return html`<div class="position">
    ${paragraphs([trump])}<div class="bout">${pairs.map((pair) => row(pair))}</div>${hands}
  </div>`;
}
