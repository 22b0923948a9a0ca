// The socket. It comes back by itself, and sends a request again, with its id, until it is answered.

/** @import {Answer, Frame, Request} from "./protocol.js" */
import { update } from "./state.js";
import { clientLanguage, initData, isVisible, onVisibility } from "./telegram.js";
import { toast } from "./words.js";

const BEAT_MS = 3000;
// The bot speaks about every 6 seconds.
const DEAD_AFTER_MS = 11000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const ASK_AGAIN_MS = 1500;
const OFFLINE_SHOWN_AFTER_MS = 1200;

class Connection {
  /** @type {string | null} Of the table that the page is at. */
  ticket = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {request: object, resolve: (answer: Answer) => void}>} */
  #unanswered = new Map();
  /** @type {(frame: Frame) => void} */
  #hear = () => {};
  #isWelcome = false;
  #hasEnded = false;
  #drawn = { frame: 0, hasTurn: false };
  #touched = { frame: 0, at: 0 };
  #idleBeatMs = BEAT_MS;
  #retryMs = FIRST_RETRY_MS;
  #timers = { dead: 0, retry: 0, offline: 0, beat: 0 };

  /** @param {(frame: Frame) => void} hear */
  start(hear) {
    this.#hear = hear;
    this.#connect();
    onVisibility(() => this.#noteVisibility());
    for (const type of ["pointerdown", "pointermove", "keydown"]) {
      addEventListener(type, () => this.#noteTouch(), { capture: true });
    }
    addEventListener("online", () => this.#connect());
  }

  /**
   * @param {Request} message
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
   * @param {boolean} hasTurn
   * @param {boolean} isNewTable
   */
  noteDrawn(frame, hasTurn, isNewTable) {
    const isFirst = this.#drawn.frame === 0;
    this.#drawn = { frame, hasTurn };
    if (hasTurn || isNewTable || isFirst) this.#look();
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
      this.#idleBeatMs = frame.beat * 1000;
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
    this.#drawn.frame = 0;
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
    const [{ frame }, at] = [this.#drawn, Date.now()];
    if (this.#touched.frame === frame && at < this.#touched.at + BEAT_MS) return;
    this.#touched = { frame, at };
    if (this.#isWelcome) this.#send({ type: "touch" });
    this.#look();
  }

  #look() {
    const { frame, hasTurn } = this.#drawn;
    clearTimeout(this.#timers.beat);
    if (!isVisible() || !frame) return;
    this.#send({ type: "look", frame });
    this.#timers.beat = setTimeout(() => this.#look(), hasTurn ? BEAT_MS : this.#idleBeatMs);
  }

  #expectWord() {
    clearTimeout(this.#timers.dead);
    this.#timers.dead = setTimeout(() => this.#drop(), DEAD_AFTER_MS);
  }

  /** @param {boolean} isOffline */
  #showOffline(isOffline) {
    if (isOffline) {
      this.#timers.offline ||= setTimeout(update, OFFLINE_SHOWN_AFTER_MS, { isOffline });
    } else if (this.#timers.offline) {
      clearTimeout(this.#timers.offline);
      this.#timers.offline = 0;
      update({ isOffline });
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

export const connection = new Connection();

/**
 * Ask, and show whatever the bot has to say to it. Gives the answer unless that is a refusal.
 * @param {Request} request
 */
export async function ask(request) {
  const answer = await connection.ask(request);
  toast(answer.text);
  return answer.type === "done" ? answer : null;
}
