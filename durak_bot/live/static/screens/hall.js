// A tournament's page: its standings, and its tables to watch.

/** @import {Hall} from "../protocol.js" */
import { ask } from "../connection.js";
import { html, icon, key, paragraphs, segments } from "../html.js";
import { askForLeaveToWrite, goHome, open } from "../navigation.js";
import { state, update } from "../state.js";
import { say } from "../words.js";

const ROWS_IN_SIGHT = 8;
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMS = {
  second: { timeStyle: "medium" },
  minute: { timeStyle: "short" },
  date: { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" },
};

export function hall() {
  if (!state.hall) return null;
  const { title, heading, rules, progress, tables, rows, you } = state.hall;
  const tab = tables.length ? state.hallTab : "standings";
  /** @type {["standings" | "tables", string][]} */
  const tabs = [
    ["standings", say("live-standings")],
    ["tables", say("live-tables")],
  ];
  const waiting = state.agenda.tables.find((each) => each.waits && !each.rematch);
  const isFar = tab === "standings" && you !== null && rows.length > ROWS_IN_SIGHT;
  return html`<main class="screen" data-hall>
    <header>${icon("home", say("live-home"), goHome)}<h1 dir="auto">${title}</h1>
      ${waiting && key(say("live-your-move"), () => open(waiting), "waiting", "main small")}
    </header>
    <div class="panel" role="status">
      <b>${heading}</b>${paragraphs(progress.map(inOwnZone))}${paragraphs([rules], "hint")}
    </div>
    ${tables.length > 0 && segments("hall", tabs, tab, (hallTab) => update({ hallTab }))}
    <div class="scroll">${tab === "tables" ? tables.map(table) : standings(state.hall)}</div>
    <div class="keys">${isFar && key(say("find-me"), findMe, "find-me")}${offers(state.hall)}</div>
  </main>`;
}

/** @param {Hall} hall */
function standings({ rows, you, scored }) {
  const lines = rows.map(
    ([entrant, place, name, points, fools, note]) => html`<li key=${entrant}
      data-entrant=${entrant} aria-current=${entrant === you}>
      <span class="place">${place}</span>
      <span class="who"><b dir="auto">${name}</b><small>${note}</small></span>
      ${fools > 0 && html`<small>🃏 ${fools}</small>`}${scored && html`<b class="points">${points}</b>`}
    </li>`,
  );
  return rows.length > 0 && html`<ol class="panel list standings">${lines}</ol>`;
}

/** @param {Hall["tables"][number]} each */
function table(each) {
  const isOwn = each.keys.includes(state.hall?.you ?? -1);
  return html`<button type="button" key=${each.ticket} data-watch
    class="panel entry ${isOwn ? "waits" : ""}" onClick=${() => open(each)}>
    <b dir="auto">${each.names}</b><span>${each.title}</span>
  </button>`;
}

/** @param {Hall} hall */
function offers({ offers, tournament }) {
  return offers.map(({ type, label }) => {
    const send = () => ask({ type, tournament }).then(askForLeaveToWrite);
    return key(label, send, type, type === "withdraw" ? "" : "main");
  });
}

function findMe() {
  document.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "center" });
}

/** @param {string} line */
export function inOwnZone(line) {
  return line.replace(/\{(\w+) (\d+)\}/, (_, form, at) =>
    new Date(at * 1000).toLocaleString(document.documentElement.lang, FORMS[form]),
  );
}
