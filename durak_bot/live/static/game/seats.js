// The players' badges: round the far side of the table, and the reader's own below the hand.

/** @import {Table} from "../protocol.js" */
import { ask } from "../connection.js";
import { html } from "../html.js";
import { state } from "../state.js";
import { say } from "../words.js";

const HUES = [205, 28, 140, 330, 262, 52, 182, 4];
// Each computer has eyes and a mouth of its own.
const EYES = [
  "M12 19h.1M24 19h.1",
  "M10 19h4M22 19h4",
  "M12 17v4M24 17v4",
  "M10 20l2-3 2 3M22 20l2-3 2 3",
];
const MOUTHS = ["M13 26q5 4 10 0", "M13 27h10", "M12 27l3-2 3 2 3-2 3 2"];
const ROLES = ["attacks", "defends", "takes", "out"];
const HURRY_SECONDS = 10;
const HOURS_FROM_SECONDS = 5400;

/**
 * @param {string} name
 * @param {number} key
 * @param {boolean} isComputer
 */
export function avatar(name, key, isComputer) {
  const robot = html`<svg viewBox="0 0 36 36">
    <path class="head" d="M17 4h2v6h8a4 4 0 0 1 4 4v14a4 4 0 0 1-4 4H9a4 4 0 0 1-4-4V14a4 4 0 0 1 4-4h8z" />
    <path d=${EYES[key % EYES.length] + MOUTHS[key % MOUTHS.length]} />
  </svg>`;
  return html`<span class="avatar" aria-hidden="true" style=${{ "--hue": HUES[key % HUES.length] }}>
    ${isComputer ? robot : [...name.replace(/[^\p{L}\p{N}]/gu, "")][0]?.toUpperCase()}
  </span>`;
}

/**
 * Clockwise from the reader's left. With over four, they sit in a horseshoe of two rows.
 * @param {Table} table
 */
export function opponents(table, /** @type {unknown} */ below = null) {
  const { seats, you } = table;
  const count = seats.length - (you === null ? 0 : 1);
  const columns = count > 4 ? Math.min(4, count - 2) : count;
  const left = Math.floor((count - columns) / 2);
  const badges = Array.from({ length: count }, (_, step) => {
    const beyond = step - left - columns;
    const cell =
      step < left ? [2, left - step] : beyond < 0 ? [1, step - left + 1] : [2, columns - beyond];
    return badge(table, ((you ?? -1) + 1 + step) % seats.length, { gridArea: cell.join(" / ") });
  });
  return html`<div id="seats" class=${columns > 2 ? "tight" : ""} style=${{ "--columns": columns }}>
    ${badges}${below}
  </div>`;
}

/**
 * @param {Table} table
 * @param {number} position
 */
export function badge(table, position, style = {}) {
  const { key, name, cards, role, side, away, computer, level } = table.seats[position];
  const isOwn = position === table.you;
  const clock = table.clocks.find(({ seat }) => seat === position);
  const gone = clock?.runs ? (performance.now() - state.toldAt) / 1000 : 0;
  const left = clock ? Math.max(0, Math.ceil(clock.left - gone)) : 0;
  const status = role
    ? say("live-roles").split(" | ")[ROLES.indexOf(role)]
    : away
      ? say("live-away")
      : level;
  const about = [
    isOwn ? say("you") : name,
    computer && say("live-computer"),
    level,
    role && status,
    away && say("live-away"),
    side !== null && say("live-side", { number: side + 1 }),
    say("live-cards", { number: cards }),
  ];
  const showRecord = () =>
    !isOwn && table.you !== null && !table.practice && ask({ type: "record", seat: position });
  return html`<button type="button" key=${position} class="seat" data-seat=${position} tabindex="-1"
    data-role=${role} data-side=${side} style=${style} aria-label=${about.filter(Boolean).join(", ")}
    onClick=${showRecord}>
    ${avatar(name, key, computer)}
    <span class="who">
      <span class="name" dir="auto">${isOwn ? say("you") : name}</span>
      <small>${away && "💤 "}${status}</small>
    </span>
    ${role !== "out" && html`<span class="count">${cards}</span>`}
    ${
      clock &&
      html`<span class="clock ${left <= HURRY_SECONDS ? "hurry" : ""}" role="timer"
        aria-label=${say("live-seconds", { number: left })} style=${{ scale: `${left / clock.allowed} 1` }} />`
    }
    ${clock && (isOwn || left > HOURS_FROM_SECONDS) && html`<span class="seconds">${timeLeft(left)}</span>`}
    ${state.bubbles[position] && html`<span class="bubble">${state.bubbles[position]}</span>`}
  </button>`;
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds > HOURS_FROM_SECONDS) return say("hours", { count: Math.floor(seconds / 3600) });
  const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds < 100 ? seconds : minutes;
}
