// A puzzle, or a mistake that is tried again. It is drawn as a game, from the tables in an answer.

/** @import {Practice, Table} from "../protocol.js" */
import { face, spoken } from "../cards.js";
import { ask, connection } from "../connection.js";
import { html, key } from "../html.js";
import { remember } from "../navigation.js";
import { lookBack } from "../screens/replay.js";
import { sound } from "../sound.js";
import { slowness, state, update } from "../state.js";
import { announce, say } from "../words.js";
import { fly, placesOfCards } from "./flights.js";

const STEP_MS = 700;
// What such a table never has.
const BARE = {
  table: 0,
  solo: true,
  clocks: [],
  moves: [],
  news: [],
  votes: [],
  prompt: "",
  partners: "",
};

/** @param {string} subject */
export async function practise(subject) {
  const answer = await ask({ type: "practise", subject });
  if (!answer?.steps) return;
  await connection.ask({ type: "home" });
  remember(null);
  update({ screen: "practice", table: { ...BARE, ...answer.steps[0] }, sheet: null, hinted: [] });
  await showSteps(answer.steps);
}

/** @param {Table[]} steps It stops if the player leaves. */
export async function showSteps(steps) {
  for (const [index, step] of steps.entries()) {
    if (index) await new Promise((resolve) => setTimeout(resolve, STEP_MS * slowness()));
    const [before, were, table] = [state.table, placesOfCards(), { ...BARE, ...step }];
    if (state.screen !== "practice") return;
    const isLast = index === steps.length - 1;
    update({ table, chosen: null, sent: [], isWaiting: !isLast });
    fly(before, table, were, step.last ?? null);
    if (step.practice?.solved) sound("safe");
    if (isLast) announce(`${table.story ?? ""} ${table.prompt}`);
  }
}

/** @param {Table} table */
export function openHand({ practice, trump }) {
  if (!practice?.open) return null;
  const cards = practice.open;
  return html`<div class="row open" role="img" aria-label=${cards.map(spoken).join(", ")}>
    ${cards.map((card, i) => face(card, trump, { key: card, "data-card": card, style: { "--i": i } }))}
  </div>`;
}

/** @param {Practice} practice */
export function practiceKeys({ keys, review }) {
  const look = (/** @type {string} */ name) => (name === "try-again" ? "small main" : "small");
  return html`<nav>
    ${keys.map(({ name, label, request }) => key(label, () => goOn(request), name, look(name)))}
    ${review && keys.length > 0 && key(say("review"), () => lookBack("review", review), "review", "small")}
  </nav>`;
}

/** @param {object} request */
async function goOn(request) {
  if (state.isWaiting) return;
  update({ isWaiting: true });
  await showSteps((await ask({ type: "practise", ...request }))?.steps ?? []);
  update({ isWaiting: false });
}
