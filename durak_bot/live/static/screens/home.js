// The home screen: what waits for the player, and the ways to start.

/** @import {Entered, Listed} from "../protocol.js" */
import { face } from "../cards.js";
import { ask } from "../connection.js";
import { practise } from "../game/practice.js";
import { html, key } from "../html.js";
import { open, start } from "../navigation.js";
import { state, update } from "../state.js";
import { say } from "../words.js";
import { inOwnZone } from "./hall.js";
import { openMe } from "./me.js";
import { openSettings } from "./settings.js";

export function home() {
  const { tables, tournaments } = state.agenda;
  return html`<main class="screen" data-home>
    <div class="scroll">
      <header class="banner ${tables.length ? "low" : ""}">
        <div class="fan" aria-hidden="true">${["6C", "JD", "QS", "KH"].map((card) => face(card))}</div>
        <h1>${say("live-title")}</h1>
      </header>
      ${tables.map(entry)}${tournaments.map(tournament)}
    </div>
    <div class="ways">
      ${key(say("play-computer"), () => start({ type: "solo" }), "play-computer", "main wide")}
      ${key(say("play-friend"), playFriend, "play-friend")}
      ${key(say("find-opponent"), () => start({ type: "seek", game: "either" }), "find")}
      ${key(say("puzzle"), () => practise("today"), "puzzle", "long")}
    </div>
    <nav>
      ${key(say("live-me"), openMe, "me", "quiet")}
      ${key(say("live-levels"), () => start({ type: "new" }), "levels", "quiet")}
      ${key(say("live-settings"), openSettings, "settings", "quiet")}
    </nav>
  </main>`;
}

async function playFriend() {
  update({ friends: (await ask({ type: "friends" }))?.friends ?? [] });
  start({ type: "friend" });
}

/** @param {Entered} entered */
function tournament(entered) {
  return html`<button type="button" key=${entered.ticket} class="panel entry" data-tournament
    dir="auto" onClick=${() => open(entered)}>${inOwnZone(entered.text)}</button>`;
}

/** @param {Listed} listed */
function entry(listed) {
  const about = [listed.title, listed.names].filter(Boolean).join(": ");
  return html`<button type="button" key=${listed.table} data-open=${listed.table}
    class="panel entry ${listed.waits ? "waits" : ""}" onClick=${() => open(listed)}>
    <b dir="auto">${about || say("live-own-table")}</b><span>${listed.state}</span>
  </button>`;
}
