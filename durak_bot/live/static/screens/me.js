// The player's ratings, records and past games.

/** @import {PastGame, Rating, Score} from "../protocol.js" */
import { ask } from "../connection.js";
import { html, icon, key, paragraphs } from "../html.js";
import { goHome } from "../navigation.js";
import { state, update } from "../state.js";
import { say } from "../words.js";
import { lookBack } from "./replay.js";

export async function openMe() {
  const [own, games] = await Promise.all([ask({ type: "me" }), ask({ type: "past" })]);
  if (own && games) update({ screen: "me", profile: own.me, past: games.past });
}

export function me() {
  const { profile, past } = state;
  if (!profile || !past) return null;
  return html`<main class="screen" data-me>
    <header>${icon("home", say("live-home"), goHome)}<h1>${say("live-me")}</h1></header>
    <div class="scroll">
      ${profile.honours.length > 0 && html`<section class="panel" data-honours>${paragraphs(profile.honours)}</section>`}
      ${profile.ratings.map(rating)}
      ${!profile.ratings.length && html`<p class="panel hint">${say("live-unrated")}</p>`}
      ${scores(say("live-computers"), profile.levels)}
      ${profile.friends.length > 0 && scores(say("live-friends"), profile.friends)}
      <h2>${say("past-games")}</h2>
      <ol class="panel list">
        ${past.games.map(pastGame)}${!past.games.length && html`<li>${say("past-none")}</li>`}
      </ol>
      ${past.older && key(say("older-games"), loadOlder, "older")}
    </div>
  </main>`;
}

/** @param {Rating} career */
function rating({ title, rating, history }) {
  const [low, high] = [Math.min(...history) - 5, Math.max(...history) + 5];
  const points = history.map((number, index) => {
    return `${(300 * index) / (history.length - 1)},${(80 * (high - number)) / (high - low)}`;
  });
  return html`<section class="panel rating">
    <p><span dir="auto">${say("live-rating")} · ${title}</span><b>${rating}</b></p>
    <svg viewBox="0 0 300 80" preserveAspectRatio="none" role="img" aria-label=${history.join(", ")}>
      <polygon points="0,80 ${points.join(" ")} 300,80" /><polyline points=${points.join(" ")} />
    </svg>
  </section>`;
}

/**
 * @param {string} title
 * @param {Score[]} rows
 */
function scores(title, rows) {
  const columns = [title, ...say("live-score-columns").split(" | ")];
  return html`<table class="panel">
    <tr>${columns.map((column) => html`<th>${column}</th>`)}</tr>
    ${rows.map((row) => html`<tr>${row.map((cell) => html`<td dir="auto">${cell}</td>`)}</tr>`)}
  </table>`;
}

/** @param {PastGame} game */
function pastGame({ table, about, how, result }) {
  return html`<li key=${table} data-past=${table}>
    <span class="who"><b class=${how}>${result}</b><small dir="auto">${about}</small></span>
    ${key(say("replay"), () => lookBack("replay", table), "replay", "small")}
    ${key(say("review"), () => lookBack("review", table), "review", "small")}
  </li>`;
}

async function loadOlder() {
  const before = state.past;
  const more = (await ask({ type: "past", below: before?.older }))?.past;
  if (before && more) update({ past: { ...more, games: [...before.games, ...more.games] } });
}
