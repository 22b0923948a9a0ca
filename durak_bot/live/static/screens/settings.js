// The player's own settings, which the bot keeps.

/** @import {Settings} from "../protocol.js" */
import { row } from "../cards.js";
import { ask } from "../connection.js";
import { html, openSheet, segments, sheet } from "../html.js";
import { allowSound, sound } from "../sound.js";
import { state, update } from "../state.js";
import { say } from "../words.js";

const BY_RANK = ["7C", "9D", "JH", "QC", "KS"];
const BY_SUIT = ["KS", "JH", "7C", "QC", "9D"];

export function openSettings() {
  openSheet(() =>
    sheet(say("live-settings"), [
      row(state.settings.by_suit ? BY_SUIT : BY_RANK),
      setting("four_colours", [false, true], say("live-set-colours")),
      setting("by_suit", [false, true], say("live-set-order")),
      setting("speed", ["calm", "normal", "quick"], say("live-set-speed")),
      setting("sound", [false, true], say("live-set-sound")),
      setting("reactions", [false, true], say("live-set-reactions")),
      setting("auto_pass", [false, true], say("live-set-passing")),
      setting("may_be_asked", [false, true], say("live-set-asking")),
    ]),
  );
}

/**
 * @param {keyof Settings} name
 * @param {(boolean | string)[]} values
 * @param {string} text Its title, and then a label for each value.
 */
function setting(name, values, text) {
  const [title, ...labels] = text.split(" | ");
  /** @type {[boolean | string, string][]} */
  const choices = values.map((value, index) => [value, labels[index]]);
  return html`<div class="setting"><span>${title}</span>
    ${segments(name, choices, state.settings[name], (value) => choose({ [name]: value }))}
  </div>`;
}

/** @param {Partial<Settings>} choice */
async function choose(choice) {
  if (!(await ask({ type: "choose", ...choice }))) return;
  update({ settings: { ...state.settings, ...choice } });
  if (choice.sound) {
    allowSound();
    sound("turn");
  }
}
