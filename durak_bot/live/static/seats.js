// The players round the felt, with their counts, roles, clocks and reactions.

/** @import {Clock, Seat, State} from "./protocol.js" */

import { back } from "./cards.js";
import { byId, element, svg } from "./dom.js";
import { say } from "./words.js";

// How many sit on each side, by the number of others. The rest sit at the top.
const AT_EACH_SIDE = [0, 0, 0, 1, 1, 1, 2, 2];
const MOST_BACKS = 6;
const HUES = [205, 340, 30, 265, 175, 5, 230, 310];
const TICK_MS = 250;
const HURRY_SECONDS = 10;
const REACTION_MS = 2600;

/** @type {HTMLElement[]} */
let nodes = [];
/** @type {{clocks: Clock[], at: number}} */
let running = { clocks: [], at: 0 };

/**
 * @param {State} state
 * @param {number} receivedAt When its clocks were true.
 */
export function drawSeats(state, receivedAt) {
  const count = state.seats.length;
  if (nodes.length !== count) nodes = state.seats.map(create);
  state.seats.forEach((seat, position) => {
    fill(nodes[position], seat, position, position === state.you);
  });
  const [own, ...others] = nodes.map((_, step) => nodes[((state.you ?? 0) + step) % count]);
  const atSide = AT_EACH_SIDE[others.length];
  place("own-seat", [own]);
  place("left-seats", others.splice(0, atSide).reverse());
  place("right-seats", others.splice(others.length - atSide));
  place("top-seats", others);
  running = { clocks: state.clocks, at: receivedAt };
  tick();
}

/** @param {number} position */
export function seatPlace(position) {
  return part(nodes[position], "portrait").getBoundingClientRect();
}

/**
 * @param {number} position
 * @param {string} emoji
 */
export function showReaction(position, emoji) {
  const bubble = element("span", "reaction", emoji);
  if (nodes[position]) part(nodes[position], "portrait").append(bubble);
  setTimeout(() => bubble.remove(), REACTION_MS);
}

/**
 * @param {string} id
 * @param {HTMLElement[]} seats
 */
function place(id, seats) {
  const { children } = byId(id);
  const isSame = children.length === seats.length && seats.every((s, i) => s === children[i]);
  if (!isSame) byId(id).replaceChildren(...seats);
}

function create() {
  const ring = svg("circle", { cx: 24, cy: 24, r: 22, pathLength: 1 });
  const portrait = element(
    "div",
    "portrait",
    element("span", "backs"),
    element("span", "initial"),
    svg("svg", { viewBox: "0 0 48 48", class: "ring" }, ring),
    element("b", "count"),
    element("b", "seconds"),
  );
  const node = element("div", "seat", portrait, element("bdi", "name"), element("span", "role"));
  node.setAttribute("role", "img");
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {Seat} seat
 * @param {number} position
 * @param {boolean} isOwn
 */
function fill(node, seat, position, isOwn) {
  const role = seat.role ? say(`picture-${seat.role}`) : "";
  const [initial = "?"] = seat.name.match(/[\p{L}\p{N}]/u) ?? [];
  const standIn = seat.away ? "💤" : "🤖";
  const side = seat.side === null ? "" : say("live-side", { number: seat.side + 1 });
  const cards = say("live-cards", { number: seat.cards });
  const label = [isOwn ? say("you") : seat.name, side, role, cards, seat.away && say("live-away")];
  Object.assign(node.dataset, {
    role: seat.role ?? "",
    side: seat.side ?? "",
    label: label.filter(Boolean).join(", "),
  });
  node.style.setProperty("--hue", seat.side === null ? String(HUES[position]) : "");
  node.classList.toggle("own", isOwn);
  part(node, "initial").textContent = seat.computer ? standIn : initial.toUpperCase();
  part(node, "name").textContent = seat.name;
  part(node, "role").textContent = role;
  part(node, "count").textContent = seat.cards ? String(seat.cards) : "";
  const backs = Math.min(seat.cards, MOST_BACKS);
  if (part(node, "backs").children.length !== backs) {
    part(node, "backs").replaceChildren(...fanOfBacks(backs));
  }
}

/** @param {number} count */
function fanOfBacks(count) {
  return Array.from({ length: count }, (_, index) => {
    const card = back();
    card.style.rotate = `${(index - (count - 1) / 2) * 19}deg`;
    return card;
  });
}

function tick() {
  nodes.forEach((node, position) => {
    const clock = running.clocks.find(({ seat }) => seat === position);
    const gone = clock?.runs ? (performance.now() - running.at) / 1000 : 0;
    const left = clock ? Math.max(0, clock.left - gone) : 0;
    const seconds = Math.ceil(left);
    const time = clock ? `, ${say("live-seconds", { number: seconds })}` : "";
    node.classList.toggle("timed", Boolean(clock));
    node.classList.toggle("hurry", Boolean(clock) && left < HURRY_SECONDS);
    node.style.setProperty("--left", String(clock ? left / clock.allowed : 0));
    node.setAttribute("aria-label", node.dataset.label + time);
    part(node, "seconds").textContent = clock ? shortTime(seconds) : "";
  });
}

/** @param {number} seconds */
function shortTime(seconds) {
  if (seconds < 100) return String(seconds);
  if (seconds >= 3600) return say("hours", { count: Math.floor(seconds / 3600) });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 */
function part(node, name) {
  return /** @type {HTMLElement} */ (node.querySelector(`.${name}`));
}

setInterval(() => running.clocks.length && tick(), TICK_MS);
