// The top bar's menu and reactions, and the chooser of tables.

/** @import {Connection} from "./connection.js" */
/** @import {Listed, State} from "./protocol.js" */

import { byId, element, key, paragraphs, refill } from "./dom.js";
import { closeSheet, openSheet } from "./sheet.js";
import { say, toast } from "./words.js";

const EMOJI = ["👍", "😂", "😮", "😢", "🤝"];

export class Menus {
  /** @type {State | null} */
  #state = null;
  /** @type {Listed[] | null} */
  #tables = null;
  #connection;
  /** @type {(() => void) | undefined} */
  #refreshQuestion;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    byId("menu").addEventListener("click", () => this.#state && this.#openMenu(this.#state));
    byId("react").addEventListener("click", () => showReactions(Boolean(byId("reactions").hidden)));
    byId("vote").addEventListener("click", () => this.#confirmStop());
    byId("felt").addEventListener("click", () => showReactions(false));
    const keys = EMOJI.map((emoji) =>
      key(emoji, () => this.#press("react", { emoji }), "", { emoji }),
    );
    byId("reactions").append(...keys);
  }

  /** @param {State} state */
  show(state) {
    if (state.votes.length > (this.#state?.votes.length ?? 0)) toast(state.votes[0]);
    this.#state = state;
    this.#refreshQuestion?.();
    Object.assign(byId("vote"), { hidden: !state.votes.length, textContent: `${say("stop")}?` });
    const title = state.title || say("live-title");
    byId("title").textContent = state.you === null ? `${title} · ${say("live-watching")}` : title;
    byId("hint").hidden = !state.hint;
    this.#showWhatWaits();
    byId("react").hidden = !state.reacts;
    for (const [id, label] of Object.entries({ menu: "menu", hint: "hint", react: "live-react" })) {
      byId(id).setAttribute("aria-label", say(label));
      byId(id).title = say(label);
    }
  }

  /**
   * A game that is dealt while this one is over, such as a tournament's next, takes the page.
   * @param {Listed[]} tables
   */
  follow(tables) {
    const known = this.#tables;
    const others = tables.filter(({ table }) => table !== this.#state?.table);
    const fresh = known && others.find(({ table }) => !known.some((old) => old.table === table));
    this.#tables = tables;
    this.#showWhatWaits();
    const state = this.#state;
    if (fresh && state?.result && state.you !== null) this.open(fresh);
  }

  #showWhatWaits() {
    const others = this.#tables?.filter(({ table }) => table !== this.#state?.table) ?? [];
    const listed = others.find(({ waits }) => waits);
    const label = listed && `${say("live-your-move")}: ${listed.title || listed.names} ›`;
    const data = { waiting: String(listed?.table) };
    refill(
      byId("waiting"),
      listed && label ? [key(label, () => this.open(listed), "main", data)] : [],
    );
  }

  /** @param {Listed} listed */
  async open({ ticket }) {
    const answer = await this.#connection.ask({ type: "open", ticket });
    if (answer.type === "refused") return toast(answer.text);
    closeSheet();
    this.#connection.ticket = ticket;
    history.replaceState(null, "", `?table=${ticket}${location.hash}`);
  }

  /** @param {Listed[]} tables */
  tableKeys(tables) {
    return tables.map((listed) => {
      const node = key("", () => this.open(listed), "listed", { open: String(listed.table) });
      node.append(
        element("bdi", "", listed.title || say("live-solo")),
        element("small", "", listed.names),
        listed.waits ? element("b", "", say("live-your-move")) : "",
      );
      return node;
    });
  }

  chooserKey() {
    return key(say("live-tables"), () => this.#choose(), "", { action: "tables" });
  }

  /** @param {State} state */
  #openMenu(state) {
    const plays = isAtTable(state) && !state.result;
    const mayStop = state.stop.length > 0;
    const help = plays ? [say("live-how"), state.solo || !mayStop ? "" : say("menu-text")] : [];
    const keys = [
      this.chooserKey(),
      mayStop && key(say("stop"), () => this.#confirmStop(), "", { action: "stop" }),
      state.giveUp && key(say("give-up"), () => this.#confirmGivingUp(), "", { action: "give-up" }),
    ];
    const facts = paragraphs([state.rules, state.partners, ...state.votes]);
    openSheet(
      say("menu"),
      [...facts, ...paragraphs(help, "faint")],
      keys.filter((k) => !!k),
    );
  }

  async #choose() {
    const { tables = [] } = await this.#connection.ask({ type: "tables" });
    const content = tables.length ? this.tableKeys(tables) : paragraphs([say("live-no-game")]);
    openSheet(say("live-tables"), content, []);
  }

  /**
   * What would follow may change while the question is open.
   * @param {"stop" | "giveUp"} name
   */
  #question(name) {
    const node = element("div", "question");
    const lines = () => [this.#state?.[name] ?? ""].flat().filter(Boolean);
    node.append(...paragraphs(lines()));
    this.#refreshQuestion = () => {
      if (!node.isConnected) return;
      if (lines().length) node.replaceChildren(...paragraphs(lines()));
      else closeSheet();
    };
    return [node];
  }

  #confirmStop() {
    openSheet(say("stop"), this.#question("stop"), [
      key(say("stop-yes"), () => this.#press("stop"), "grave"),
      key(say("stop-no"), () => (this.#state?.votes.length ? this.#press("keep") : closeSheet())),
    ]);
  }

  #confirmGivingUp() {
    openSheet(say("give-up"), this.#question("giveUp"), [
      key(say("give-up-yes"), () => this.#press("give_up"), "grave"),
      key(say("stop-no"), closeSheet),
    ]);
  }

  /** @param {string} type */
  async #press(type, details = {}) {
    closeSheet();
    showReactions(false);
    toast((await this.#connection.ask({ type, table: this.#state?.table, ...details })).text);
  }
}

/** @param {State} state */
function isAtTable({ standing }) {
  return standing === "seated" || standing === "away";
}

/** @param {boolean} isShown */
function showReactions(isShown) {
  byId("reactions").hidden = !isShown;
  byId("react").setAttribute("aria-expanded", String(isShown));
}
