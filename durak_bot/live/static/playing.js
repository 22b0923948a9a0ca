// From a tap or a drop to a move: the choice between ways, the keys below the hand, and the hint.

/** @import {Connection} from "./connection.js" */
/** @import {Move} from "./moves.js" */
/** @import {Card, State} from "./protocol.js" */

import { spoken, written } from "./cards.js";
import { aimAt, movesOnto } from "./centre.js";
import { byId, key, refill, suited } from "./dom.js";
import { followGestures } from "./gestures.js";
import { focusCard, heldFace, markCards } from "./hand.js";
import { readMove, sets, waysToPlay } from "./moves.js";
import { buzz } from "./telegram.js";
import { say, toast } from "./words.js";

export class Playing {
  /** @type {State | null} */
  #state = null;
  /** @type {Card | null} A card with several uses, which waits for a second tap. */
  #chosen = null;
  #isWaiting = false;
  #connection;
  #onChoosing;

  /**
   * @param {Connection} connection
   * @param {() => void} onChoosing
   */
  constructor(connection, onChoosing) {
    this.#connection = connection;
    this.#onChoosing = onChoosing;
    followGestures({
      tap: (card) => (card === this.#chosen ? this.cancel() : this.#pick(card, null)),
      lift: (card) => aimAt(this.#ways(card)),
      drop: (card, onto) => this.#pick(card, onto),
      putBack: () => this.#draw(),
    });
    byId("pairs").addEventListener("click", ({ target }) => {
      const pair = target instanceof Element ? target.closest(".aimed") : null;
      if (this.#chosen && pair instanceof HTMLElement) this.#pick(this.#chosen, pair);
    });
    byId("hint").addEventListener("click", () => this.#hint());
  }

  get isChoosing() {
    return this.#chosen !== null;
  }

  /** @param {State} state */
  show(state) {
    const isSameBout = state.table === this.#state?.table && state.bout === this.#state.bout;
    this.#state = state;
    markCards("hinted", []);
    this.#choose(isSameBout && this.#ways(this.#chosen).length ? this.#chosen : null);
  }

  cancel() {
    if (this.#chosen) focusCard(this.#chosen);
    this.#choose(null);
  }

  /** @param {Card | null} card */
  #ways(card) {
    return this.#state && card ? waysToPlay(this.#state, card) : [];
  }

  /**
   * @param {Card} card
   * @param {HTMLElement | null} onto
   */
  #pick(card, onto) {
    const ways = this.#ways(card);
    // On an open card that it cannot beat, even a card with one use is not played unasked.
    const meant = onto?.dataset.target && ways[0]?.kind !== "attack" ? movesOnto(ways, onto) : ways;
    if (this.#isWaiting) return this.#draw();
    if (!ways.length) return this.#explain(card);
    if (meant.length === 1) return this.#play(meant[0]);
    buzz("light");
    this.#choose(card);
    byId("offers").querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Card | null} card */
  #choose(card) {
    const hasChanged = this.#chosen !== card;
    this.#chosen = card;
    this.#draw();
    if (hasChanged) this.#onChoosing();
  }

  /** @param {Move} move */
  async #play(move) {
    if (this.#isWaiting || !this.#state) return;
    const { table, bout, pairs } = this.#state;
    const cards_seen = pairs.flat().length;
    toast();
    buzz("light");
    markCards("sent", move.cards);
    this.#isWaiting = true;
    this.cancel();
    const request = { type: "play", table, bout, cards_seen, move: move.text };
    const answer = await this.#connection.ask(request);
    this.#isWaiting = false;
    markCards("sent", []);
    for (const card of move.cards) heldFace(card)?.style.removeProperty("translate");
    this.#draw();
    if (answer.type === "refused") refuse(answer.text, move.cards[0]);
  }

  /** @param {Card} card */
  async #explain(card) {
    this.#choose(null);
    if (!this.#state || this.#state.result) return;
    const { table, bout } = this.#state;
    this.#isWaiting = true;
    const answer = await this.#connection.ask({ type: "explain", table, bout, card });
    this.#isWaiting = false;
    this.#draw();
    refuse(answer.text, card);
  }

  async #hint() {
    const [asked, button] = [this.#state, byId("hint")];
    if (!asked || button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    const answer = await this.#connection.ask({ type: "hint", table: asked.table });
    button.removeAttribute("aria-busy");
    if (answer.move && asked.moves.join() !== this.#state?.moves.join()) return;
    toast(answer.text);
    markCards("hinted", answer.move ? readMove(answer.move).cards : []);
  }

  #draw() {
    const [state, chosen] = [this.#state, this.#chosen];
    if (!state) return;
    const ways = this.#ways(chosen);
    const offers = chosen ? ways : sets(state);
    aimAt(ways);
    markCards("chosen", chosen ? [chosen] : []);
    const prompt = chosen ? say("prompt-choose", { card: written(chosen) }) : state.prompt;
    const note = state.tip || state.news.at(-1) || state.partners;
    const hasLeft = state.standing === "left" || state.standing === "kicked";
    byId("prompt").replaceChildren(...suited(prompt));
    byId("note").replaceChildren(...suited(chosen || state.result || hasLeft ? "" : note));
    byId("game").classList.toggle("choosing", chosen !== null);
    byId("game").setAttribute("aria-busy", String(this.#isWaiting));
    refill(byId("offers"), [
      ...offers.map((move) => this.#offer(move, chosen ? "choice" : "set")),
      ...(chosen ? [key(say("cancel"), () => this.cancel())] : []),
    ]);
    if (!state.result) refill(byId("actions"), chosen ? [] : this.#actions(state));
  }

  /**
   * @param {Move} move
   * @param {"choice" | "set"} mark
   */
  #offer(move, mark) {
    const node = key(label(move, written), () => this.#play(move), "offer", { [mark]: move.text });
    node.setAttribute("aria-label", label(move, spoken));
    return node;
  }

  /** @param {State} state */
  #actions(state) {
    if (state.standing === "away") {
      const comeBack = () => this.#connection.ask({ type: "back", table: this.#state?.table });
      return [key(say("im-back"), comeBack, "main", { action: "back" })];
    }
    if (state.ahead) {
      // A key that has not changed is kept, so it must not hold on to this state.
      const toggle = () => {
        const { table, bout, ahead } = this.#state ?? state;
        return this.#connection.ask({ type: "pass_ahead", table, bout, is_on: !ahead?.on });
      };
      return [key(state.ahead.label, toggle, "", { action: "pass-ahead" })];
    }
    const offered = /** @type {const} */ (["take", "pass"]).filter((m) => state.moves.includes(m));
    return offered.map((action) => {
      const look = action === "take" ? "grave" : "main";
      return key(state[action], () => this.#play(readMove(action)), look, { action });
    });
  }
}

/**
 * @param {Move} move
 * @param {(card: Card) => string} name
 */
function label({ kind, cards, target }, name) {
  if (target) return say("choice-beat", { attack: name(target) });
  const names = cards.map(name).join(" ");
  return kind === "attack" ? names : say(`choice-${kind}`, { cards: names });
}

/**
 * @param {string | undefined} reason
 * @param {Card | undefined} card
 */
function refuse(reason, card) {
  toast(reason);
  buzz("error");
  const face = card && heldFace(card);
  if (!face) return;
  face.classList.add("refused");
  face.addEventListener("animationend", () => face.classList.remove("refused"), { once: true });
}
