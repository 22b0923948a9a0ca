// What lies over a game: its menu, its questions, the reactions and the sets of cards.

/** @import {Questions, Request, Table} from "../protocol.js" */
import { row, spoken } from "../cards.js";
import { ask } from "../connection.js";
import { closeSheet, html, key, openSheet, paragraphs, sheet } from "../html.js";
import { goHome } from "../navigation.js";
import { openSettings } from "../screens/settings.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { openFairDeal } from "./fair.js";
import { sets } from "./moves.js";
import { play } from "./playing.js";

const EMOJI = ["👍", "😂", "😮", "😢", "🤝"];
const PHRASES = ["luck", "nice", "oops", "thinking", "thanks", "again"];

/** @param {string} word An emoji, or the name of a phrase. */
export function reactionText(word) {
  return PHRASES.includes(word) ? say(`phrase-${word}`) : word;
}

/** @param {Table} table */
export async function openMenu(table) {
  const asked = await questions(table);
  const about = [table.rules, table.partners, table.story, ...table.news];
  const seal = table.seal && `🔒 ${table.seal}`;
  openSheet(() =>
    sheet(
      say("menu"),
      [paragraphs(about), paragraphs([say("live-how")], "hint"), paragraphs([seal], "seal")],
      [
        key(say("live-home"), goHome, "go-home"),
        key(say("live-settings"), openSettings, "settings"),
        key(say("fair-deal"), openFairDeal, "fair"),
        Boolean(asked?.kicks.length) && key(say("kick"), () => askToKick(table), "kick"),
        Boolean(asked?.stop.length) && key(say("stop"), () => askToStop(table), "stop"),
        Boolean(asked?.giveUp.length) && key(say("give-up"), () => askToGiveUp(table), "give-up"),
      ],
    ),
  );
}

/** @param {Table} table */
export function askToStop(table) {
  return question(table, "stop", say("stop"), () => [
    answer(say("stop-yes"), { type: "stop" }, "grave"),
    answer(say("stop-no"), { type: "keep" }),
  ]);
}

export function openReactions() {
  /** @param {string} emoji */
  const react = (emoji) => answer(reactionText(emoji), { type: "react", emoji });
  const body = () => html`<div class="keys emoji">${EMOJI.map(react)}</div>
    <div class="keys phrases">${PHRASES.map(react)}</div>`;
  openSheet(() => sheet(say("live-react"), body()));
}

export function openSets() {
  openSheet(() => {
    const all = state.table ? sets(state.table) : [];
    const keys = all.map(
      (
        move,
      ) => html`<button type="button" class="set" data-set=${move.text} onClick=${() => play(move)}
        aria-label=${move.cards.map(spoken).join(", ")}>${row(move.cards, state.table?.trump)}</button>`,
    );
    const title = say(all[0]?.kind === "transfer" ? "live-transfer" : "live-several");
    return sheet(
      title,
      keys.length ? html`<div class="sets">${keys}</div>` : paragraphs([say("no-table-changed")]),
    );
  });
}

/** @param {Table} table */
function askToGiveUp(table) {
  return question(table, "giveUp", say("give-up"), () => [
    answer(say("give-up-yes"), { type: "give_up" }, "grave"),
    key(say("stop-no"), closeSheet, "cancel"),
  ]);
}

/** @param {Table} table */
function askToKick(table) {
  return question(table, "kick", say("kick"), ({ kicks }) => [
    kicks.map(([name, seat]) => answer(name, { type: "kick", key: seat }, "grave")),
    key(say("cancel"), closeSheet, "cancel"),
  ]);
}

/** @param {Table} table */
async function questions({ you, result }) {
  return you === null || result ? undefined : (await ask({ type: "foresee" }))?.questions;
}

/**
 * A question says what would follow at this moment, so it is asked anew when that changes.
 * @param {Table} table
 * @param {"stop" | "giveUp" | "kick"} name
 * @param {string} title
 * @param {(asked: Questions) => unknown} keys
 */
async function question(table, name, title, keys) {
  const [asked, seen] = [await questions(table), stakes()];
  if (!asked?.[name].length) return closeSheet();
  let isAskedAgain = false;
  openSheet(() => {
    if (stakes() !== seen && !isAskedAgain && state.table) {
      isAskedAgain = true;
      question(state.table, name, title, keys);
    }
    return sheet(title, paragraphs(asked[name]), !isAskedAgain && keys(asked));
  });
}

/** All that a question's text depends on. */
function stakes() {
  const { bout, votes, seats, result } = state.table ?? {};
  const standings = seats?.map(({ role, computer }) => [role === "out", computer]);
  return JSON.stringify([bout, votes, standings, Boolean(result)]);
}

/**
 * @param {string} label
 * @param {Request} request
 */
function answer(label, request, look = "") {
  const send = () => {
    closeSheet();
    ask({ ...request, table: state.table?.table });
  };
  return key(label, send, [request.type, request.emoji ?? request.key ?? "now"].join("-"), look);
}
