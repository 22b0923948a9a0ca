// Shows each state in turn. A finished bout first lies for a moment, and later states wait for it.

/** @import {PastBout, State} from "./protocol.js" */

import { drawCentre } from "./centre.js";
import { fly, placesOfCards } from "./flights.js";
import { drawHand } from "./hand.js";
import { drawSeats } from "./seats.js";
import { isVisible } from "./telegram.js";

const BOUT_LIES_MS = 1000;

export class Stage {
  /** @type {State | null} */
  #shown = null;
  /** @type {PastBout | null} */
  #lying = null;
  /** @type {{state: State, at: number} | null} */
  #newest = null;
  #onDrawn;

  /** @param {(state: State, isNewest: boolean) => void} onDrawn */
  constructor(onDrawn) {
    this.#onDrawn = onDrawn;
  }

  /** @param {State} state */
  show(state) {
    this.#newest = { state, at: performance.now() };
    if (!this.#lying) this.#advance();
  }

  #advance() {
    if (!this.#newest) return;
    const { state, at } = this.#newest;
    const before = this.#shown?.table === state.table ? this.#shown : null;
    const swept = before && this.#lying;
    const hasEnded = before && state.last && state.last.bout > (before.last?.bout ?? 0);
    this.#lying = hasEnded && isVisible() ? state.last : null;
    const scene = before && this.#lying ? withBoutLying(before, this.#lying) : state;
    const places = placesOfCards(before);
    drawHand(scene);
    drawSeats(scene, at);
    drawCentre(scene);
    this.#shown = scene;
    this.#onDrawn(scene, scene === state);
    fly(before, scene, places, swept);
    if (this.#lying) setTimeout(() => this.#advance(), BOUT_LIES_MS);
  }
}

/**
 * The table as it was at the bout's last move, which the bot never sends as a state.
 * @param {State} before
 * @param {PastBout} bout
 * @returns {State}
 */
function withBoutLying(before, bout) {
  const [laid, seen] = [bout.pairs.flat(), before.pairs.flat()];
  const seats = before.seats.map((seat) => ({ ...seat }));
  bout.pairs.forEach((pair, index) => {
    pair.forEach((card, layer) => {
      const author = seats[layer ? bout.defender : bout.authors[index]];
      if (author && !seen.includes(card)) author.cards = Math.max(0, author.cards - 1);
    });
  });
  if (bout.taken) seats[bout.defender].role = "takes";
  return {
    ...before,
    seats,
    pairs: bout.pairs,
    authors: bout.authors,
    defender: bout.defender,
    last: bout,
    hand: before.hand.filter((card) => !laid.includes(card)),
    moves: [],
    clocks: [],
    task: null,
    prompt: bout.story,
    tip: "",
    news: [],
  };
}
