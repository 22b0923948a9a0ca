// The end of a game: the fool, their last cards, and the way to the next game.

/** @import {Result, Table} from "../protocol.js" */
import { row } from "../cards.js";
import { ask } from "../connection.js";
import { html, key, openSheet, paragraphs, sheet } from "../html.js";
import { goHome, open, start } from "../navigation.js";
import { askToDeal } from "../screens/lobby.js";
import { lookBack } from "../screens/replay.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { openFairDeal } from "./fair.js";
import { avatar } from "./seats.js";

const CAP = html`<svg class="cap" viewBox="0 0 96 60" aria-hidden="true">
  <path fill="#7cccff" d="M36 52Q34 22 48 6q14 16 12 46z" />
  <path fill="#d8283a" d="M27 52Q23 22 6 30 34 0 48 52z" />
  <path fill="#ff9642" d="M48 52Q62 0 90 30 73 22 69 52z" />
  <path fill="#ffd05c" d="M28 50h40a4.5 4.5 0 0 1 0 9H28a4.5 4.5 0 0 1 0-9M48 1a5 5 0 1 0 .1 0M6 26a5 5 0 1 0 .1 0M90 26a5 5 0 1 0 .1 0" />
</svg>`;
const EPAULETTE = html`<svg class="epaulette" viewBox="0 0 66 48" aria-hidden="true">
  <path stroke="#ffd05c" stroke-width="3" d="M36 20v26m6-26v26m6-26v26m6-26v26m6-26v26" />
  <path fill="#d8283a" stroke="#ffd05c" stroke-width="3" d="M8 8h26a16 12 0 1 1 0 14H8a7 7 0 0 1 0-14z" />
</svg>`;
const MARKS = { checked: "✓ ", matches: "", broken: "⚠️ " };
const CONFETTI = 18;

/**
 * @param {Table} table
 * @param {Result} result
 */
export function ending(table, result) {
  const fools = table.seats.flatMap(({ role }, position) => (role === "fool" ? [position] : []));
  const isSafe =
    table.you !== null && fools.length > 0 && !fools.includes(table.you) && result.safe;
  const [headline, ...more] = result.verdict;
  return html`<section id="ending" data-result>
    ${isSafe && confetti()}
    <div class="scroll">
      <div class="fools">${fools.map((position) => fool(table, result, position))}</div>
      ${row(
        fools.flatMap((position) => result.left[position] ?? []),
        table.trump,
      )}
      <h2 dir="auto">${headline}</h2>
      ${paragraphs([result.own], "own")}${paragraphs([...more, result.series])}
      ${state.verdicts[table.table] === "broken" && paragraphs([say("live-fair-broken")], "own")}
    </div>
    ${paragraphs([result.call], "call")}
    <div class="keys">${waysOn(table, result)}</div>
    <nav>${tools(table, result)}</nav>
  </section>`;
}

export function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, i) => html`<i style=${{ "--i": i }} />`);
  return html`<div class="confetti" aria-hidden="true">${pieces}</div>`;
}

/**
 * @param {Table} table
 * @param {Result} result
 * @param {number} position
 */
function fool({ seats }, { epaulettes }, position) {
  const { name, key, level } = seats[position];
  const worn = epaulettes?.[0] === position ? epaulettes[1] : 0;
  return html`<div class="fool">
    ${avatar(name, key, Boolean(level))}${CAP}${worn > 0 && EPAULETTE}${worn > 1 && EPAULETTE}
  </div>`;
}

/**
 * @param {Table} table
 * @param {Result} result
 */
function waysOn({ table, seats, hall }, { rematch, accepted, decline, deal, ladder, in: agreed }) {
  const faces = agreed.map((i) => avatar(seats[i].name, seats[i].key, false));
  return [
    ladder &&
      key(ladder.label, () => start({ type: "ladder", level: ladder.level }), "ladder", "main"),
    decline && key(say("decline"), () => ask({ type: "decline", table }), "decline"),
    deal && key(say("deal-without-them"), () => askToDeal(deal), "ask-deal"),
    rematch &&
      !accepted &&
      key(say("rematch"), () => ask({ type: "rematch", table }), "rematch", ladder ? "" : "main"),
    faces.length > 0 && html`<span class="agreed">${faces}</span>`,
    !rematch && key(say("live-home"), goHome, "go-home", hall ? "" : "main"),
    hall && key(say("live-standings"), () => open({ ticket: hall }), "standings", "main"),
  ];
}

/**
 * @param {Table} table
 * @param {Result} result
 */
function tools({ table }, { replay, tallies, alone }) {
  const details = () => openSheet(() => sheet(say("details"), paragraphs(tallies)));
  return [
    replay && key(say("replay"), () => lookBack("replay", table), "replay", "quiet"),
    replay && key(say("review"), () => lookBack("review", table), "review", "quiet"),
    tallies.length > 0 && key(say("details"), details, "details", "quiet"),
    key(`${MARKS[state.verdicts[table]] ?? ""}${say("fair-deal")}`, openFairDeal, "fair", "quiet", {
      "data-verdict": state.verdicts[table],
    }),
    alone && key(say("live-levels"), () => start({ type: "new" }), "levels", "quiet"),
  ];
}
