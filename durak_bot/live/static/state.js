// All that the page shows, and the one way to change it.

/** @import {Agenda, Card, Friend, Hall, Past, Profile, Settings, Table} from "./protocol.js" */

export const state = {
  /** @type {"notice" | "home" | "me" | "table" | "practice" | "hall"} */
  screen: "notice",
  notice: { text: "", retry: false, isFinal: false },
  /** @type {Agenda} */
  agenda: { tables: [], tournaments: [] },
  /** @type {Settings} */
  settings: {
    four_colours: false,
    by_suit: false,
    speed: "normal",
    sound: true,
    reactions: true,
    auto_pass: true,
    may_be_asked: true,
  },
  isReachable: true,
  /** @type {Profile | null} */
  profile: null,
  /** @type {Past | null} */
  past: null,
  /** @type {Hall | null} */
  hall: null,
  /** @type {"standings" | "tables"} */
  hallTab: "standings",

  /** @type {Table | null} As it is drawn, which may be a moment behind what the bot has told. */
  table: null,
  toldAt: 0,
  /** @type {Card | null} A card with several uses, which waits for a second tap. */
  chosen: null,
  /** @type {Card | null} */
  dragged: null,
  /** @type {string | null} The target that the dragged card would hit. */
  aimed: null,
  /** @type {Card[]} */
  sent: [],
  /** @type {Card[]} */
  hinted: [],
  /** @type {Card | null} Where Tab stops in the hand. */
  focused: null,
  isWaiting: false,
  /** @type {Record<number, string>} By seat. */
  bubbles: {},
  /** @type {Record<number, "checked" | "matches" | "broken">} Of each table's deal. */
  verdicts: {},
  /** @type {Friend[]} */
  friends: [],

  /** @type {(() => unknown) | null} Draws what lies over the screen. */
  sheet: null,
  toast: "",
  /** @type {string[]} The last lines for a screen reader. */
  spoken: [],
  isOffline: false,
  /** @type {Record<string, {width: number, height: number}>} Of the parts that are measured. */
  sizes: {},
};

let draw = () => {};

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  draw();
}

/** How many times longer than usual things take. */
export function slowness() {
  return { calm: 1.5, normal: 1, quick: 0.6 }[state.settings.speed];
}
