// The middle of the table: the stock, the bout and the discard.

/** @import {Pair, Table} from "../protocol.js" */
import { face, HEIGHT_TO_WIDTH, spoken, written } from "../cards.js";
import { html, measured, suited } from "../html.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { waysToPlay } from "./moves.js";
import { pick } from "./playing.js";

// A pair's room, in widths of a card. The defence leaves the attack's index in sight.
const PAIR_WIDTH = 1.58;
const PAIR_HEIGHT = HEIGHT_TO_WIDTH + 0.24;
const WIDEST_PX = 104;

/** @param {Table} table */
export function centre(table) {
  const ways = waysToPlay(table, state.dragged ?? state.chosen);
  const mayTransfer = table.moves.some((move) => /^(transfer|show)/.test(move));
  /** @param {string} name */
  const target = (name) => {
    const isOpen = ways.some((way) => way.target === name);
    return {
      "data-target": name,
      "data-aim": isOpen ? (state.aimed === name ? "hit" : "open") : undefined,
      onClick: () => isOpen && state.chosen && pick(state.chosen, name),
    };
  };
  /** @param {Pair} cards */
  const pair = ([attack, defence]) => {
    const label = defence
      ? say("live-pair", { attack: spoken(attack), defence: spoken(defence) })
      : spoken(attack);
    return html`<div key=${attack} class="pair" role="img" aria-label=${label} ...${defence ? {} : target(attack)}>
      ${face(attack, table.trump, { "data-card": attack })}
      ${defence && face(defence, table.trump, { "data-card": defence })}
    </div>`;
  };
  const { width, columns } = layout(table.pairs.length + (mayTransfer ? 1 : 0));
  return html`<div id="centre">
    ${stock(table)}
    <div id="bout" ref=${measured}>
      <section data-table aria-label=${say("live-table")} style=${{ "--card": `${width}px`, "--columns": columns }}>
        ${table.pairs.map(pair)}
        ${mayTransfer && html`<div key="transfer" class="pair slot" ...${target("transfer")}><span>↷<small>${say("live-transfer")}</small></span></div>`}
      </section>
    </div>
    <div id="discard" class=${table.discard ? "" : "empty"} data-pile="discard" role="img"
      aria-label=${say("live-discard", { number: table.discard })}>
      <span class="back" />
    </div>
  </div>`;
}

/** @param {Table} table */
function stock({ stock, trump, practice }) {
  return html`<div id="stock" class=${stock ? "" : "empty"} data-pile="stock" role="img"
    aria-label=${say("live-stock", { number: stock, card: spoken(trump) })}>
    ${practice && !stock ? html`<span class="suit">${suited(written(trump).slice(-1))}</span>` : face(trump, trump)}
    ${stock > 1 && html`<span class="back" />`}
    ${stock > 0 && html`<span class="count">${stock}</span>`}
  </div>`;
}

/**
 * The number of columns that makes the cards largest. Room for two is kept, so that the first
 * card does not shrink under the thumb.
 * @param {number} count
 */
function layout(count) {
  const room = state.sizes.bout ?? { width: 200, height: 140 };
  const most = Math.max(2, count);
  const options = Array.from({ length: most }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(most / (index + 1))];
    const fitting = Math.min(room.width / columns / PAIR_WIDTH, room.height / rows / PAIR_HEIGHT);
    return { columns, width: Math.floor(Math.min(fitting, WIDEST_PX)) };
  });
  return options.reduce((best, each) => (each.width >= best.width ? each : best));
}
