// The socket. It comes back by itself, and sends a request again, with its id, until it is answered.

/** @import {Answer, Frame} from "./protocol.js" */

import { byId } from "./dom.js";
import { clientLanguage, initData, isVisible, launchTicket, onVisibility } from "./telegram.js";
import { say, toast } from "./words.js";

const BEAT_MS = 3000;
// The bot speaks at least every 6 seconds.
const DEAD_AFTER_MS = 11000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const ASK_AGAIN_MS = 1500;
const OFFLINE_SHOWN_AFTER_MS = 1200;

export class Connection {
  ticket = launchTicket;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {request: object, resolve: (answer: Answer) => void}>} */
  #unanswered = new Map();
  #hear;
  #isWelcome = false;
  #hasEnded = false;
  #drawnFrame = 0;
  #touchedFrame = 0;
  #touchedAt = 0;
  #retryMs = FIRST_RETRY_MS;
  #timers = { dead: 0, retry: 0, offline: 0 };

  /** @param {(frame: Frame) => void} hear */
  constructor(hear) {
    this.#hear = hear;
    this.#connect();
    setInterval(() => this.#look(), BEAT_MS);
    onVisibility(() => this.#noteVisibility());
    for (const type of ["pointerdown", "pointermove", "keydown"]) {
      addEventListener(type, () => this.#noteTouch(), { capture: true });
    }
    addEventListener("online", () => this.#connect());
  }

  /**
   * @param {{type: string} & Record<string, unknown>} message
   * @returns {Promise<Answer>}
   */
  ask(message) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return new Promise((resolve) => {
      this.#unanswered.set(id, { request: { ...message, id }, resolve });
      this.#sendRequest(id);
    });
  }

  /**
   * The player's clock starts, and their chat hand rests, only on this word.
   * @param {number} frame
   * @param {boolean} isUrgent Otherwise it goes with the next beat.
   */
  noteDrawn(frame, isUrgent) {
    const isFirst = this.#drawnFrame === 0;
    this.#drawnFrame = frame;
    if (isUrgent || isFirst) this.#look();
  }

  #connect() {
    if (this.#socket || this.#hasEnded) return;
    const address = new URL(document.documentElement.dataset.socket ?? "", location.origin);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#expectWord();
    socket.onopen = () => {
      const ticket = this.ticket;
      this.#send({ type: "hello", init_data: initData, ticket, language: clientLanguage });
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#expectWord();
    if (frame.type === "welcome") {
      this.#isWelcome = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.#showOffline(false);
      for (const id of this.#unanswered.keys()) this.#sendRequest(id);
    } else if (frame.type === "farewell") {
      this.#hasEnded = true;
      this.#showOffline(false);
    } else if (frame.type === "later") {
      toast(frame.text);
      setTimeout(() => this.#sendRequest(frame.id), ASK_AGAIN_MS);
    } else if ("id" in frame) {
      this.#unanswered.get(frame.id)?.resolve(frame);
      this.#unanswered.delete(frame.id);
    }
    this.#hear(frame);
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
    this.#isWelcome = false;
    this.#drawnFrame = 0;
    clearTimeout(this.#timers.dead);
    clearTimeout(this.#timers.retry);
    if (this.#hasEnded) return;
    this.#showOffline(true);
    // Spread out, since after a restart every page comes back.
    const wait = this.#retryMs * (0.5 + Math.random());
    this.#timers.retry = setTimeout(() => isVisible() && this.#connect(), wait);
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  #noteVisibility() {
    if (!isVisible()) return this.#send({ type: "hide" });
    this.#connect();
    this.#look();
  }

  #noteTouch() {
    if (this.#touchedFrame === this.#drawnFrame && Date.now() < this.#touchedAt + BEAT_MS) return;
    [this.#touchedFrame, this.#touchedAt] = [this.#drawnFrame, Date.now()];
    if (this.#isWelcome) this.#send({ type: "touch" });
    this.#look();
  }

  #look() {
    if (isVisible() && this.#drawnFrame) this.#send({ type: "look", frame: this.#drawnFrame });
  }

  #expectWord() {
    clearTimeout(this.#timers.dead);
    this.#timers.dead = setTimeout(() => this.#drop(), DEAD_AFTER_MS);
  }

  /** @param {boolean} isOffline */
  #showOffline(isOffline) {
    const line = byId("offline");
    if (isOffline) {
      const show = () =>
        Object.assign(line, { hidden: false, textContent: say("live-connecting") });
      this.#timers.offline ||= setTimeout(show, OFFLINE_SHOWN_AFTER_MS);
    } else {
      clearTimeout(this.#timers.offline);
      this.#timers.offline = 0;
      line.hidden = true;
    }
  }

  /** @param {string} id */
  #sendRequest(id) {
    const waiting = this.#unanswered.get(id);
    if (waiting && this.#isWelcome) this.#send(waiting.request);
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
