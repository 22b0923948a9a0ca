// A table before its deal: seats, house rules, inviting, and the wait for a stranger.

/** @import {Lobby, LobbySeat, Request, Table} from "../protocol.js" */
import { ask } from "../connection.js";
import { openFairDeal } from "../game/fair.js";
import { avatar } from "../game/seats.js";
import { closeSheet, html, icon, key, openSheet, paragraphs, segments, sheet } from "../html.js";
import { askForLeaveToWrite, goHome, start } from "../navigation.js";
import { state } from "../state.js";
import { post } from "../telegram.js";
import { say, toast } from "../words.js";

/**
 * @param {Table} table
 * @param {Lobby} lobby
 */
export function lobby(table, lobby) {
  const heading = `${say("live-lobby", { count: lobby.seats.length, most: lobby.most })}`;
  const title = lobby.seeks ? say("find-opponent") : lobby.closed ? say("live-title") : heading;
  return html`<main class="screen" data-lobby>
    <header>
      ${icon("home", say("live-home"), goHome)}
      <h1 dir="auto">${[table.title, title].filter(Boolean).join(" · ")}</h1>
    </header>
    ${lobby.closed ? closed(lobby) : lobby.seeks ? search(lobby) : seating(table, lobby)}
  </main>`;
}

/**
 * The first request on offer that has all these fields.
 * @param {Request} wanted
 */
function offer(wanted) {
  const fields = Object.entries(wanted);
  return state.table?.offers.find((each) => fields.every(([name, value]) => each[name] === value));
}

/**
 * @param {string} label
 * @param {Request} wanted
 */
function keyIfOffered(label, wanted, look = "", action = wanted.type) {
  const request = offer(wanted);
  return request && key(label, () => ask(request), action, look);
}

/** @param {Lobby} lobby */
function closed(lobby) {
  return html`<div class="notice">
    <p>${lobby.closed}</p>${key(say("live-home"), goHome, "go-home", "main")}
  </div>`;
}

/** @param {Lobby} lobby */
function search(lobby) {
  /** @type {[string, string][]} */
  const games = ["either", "classic", "transfer"].map((game) => [game, say(`seek-${game}`)]);
  return html`<div class="notice">
      <div class="seeking" aria-hidden="true"><i></i><i></i><i></i></div>
      <p role="status"><b>${say("seek-heading")}</b></p>
      ${segments("game", games, lobby.seeks, (game) => start({ type: "seek", game }))}
      <p class="hint">${say("live-meanwhile")}</p>
    </div>
    <div class="keys">
      ${key(say("cancel"), leave, "leave")}
      ${key(say("play-computer"), () => start({ type: "solo" }), "play-computer", "main")}
    </div>`;
}

/**
 * @param {Table} table
 * @param {Lobby} lobby
 */
function seating(table, lobby) {
  const { invitation } = lobby;
  const join = offer({ type: "join" });
  const sitDown = async () => join && (await ask(join)) && askForLeaveToWrite();
  const isAwaited = lobby.seats.some((seat) => seat.awaited);
  const canDeal = offer({ type: "deal", without_unconfirmed: false });
  return html`<div class="scroll">
      <ol class="panel list">${lobby.seats.map((seat) => seatLine(seat, lobby))}</ol>
      <div class="keys">
        ${invitation && key(say("invite-friend"), () => share(invitation), "invite", lobby.seats.length > 1 ? "" : "main", { "data-link": invitation })}
        ${keyIfOffered(say("add-computer"), { type: "computer" })}
      </div>
      ${
        table.house.length > 0 &&
        html`<button type="button" class="panel entry" data-action="rules"
          onClick=${() => openSheet(houseRules)}><b>${say("rules")}</b><span>${lobby.terms}</span>
        </button>`
      }
      ${invitation && friendsToAsk(lobby)}
      ${paragraphs([lobby.advice], "hint")}
      ${table.seal && html`<button type="button" class="seal" data-action="fair" onClick=${openFairDeal}>🔒 ${say("fair-deal")}<br />${table.seal}</button>`}
    </div>
    <div class="keys">
      ${offer({ type: "leave" }) && key(say("leave"), leave, "leave")}
      ${join && key(say("join"), sitDown, "join", "main")}
      ${!join && isAwaited && offer({ type: "deal", without_unconfirmed: true }) && key(say("deal-without-them"), () => askToDeal(table.table), "ask-deal")}
      ${!join && !isAwaited && canDeal && key(say("deal"), () => ask(canDeal), "deal", "main")}
    </div>`;
}

/**
 * @param {LobbySeat} seat
 * @param {Lobby} lobby
 */
function seatLine(seat, { levels }) {
  const [swap, remove, kick] = ["swap", "unseat", "kick"].map((type) =>
    offer({ type, key: seat.key }),
  );
  /** @param {string} level */
  const setLevel = (level) =>
    ask({ type: "level", table: state.table?.table, key: seat.key, level });
  const canSet = offer({ type: "level", key: seat.key });
  const removal = `${say("remove")}: ${seat.name}`;
  return html`<li key=${seat.key} data-side=${seat.side}>
    ${avatar(seat.name, seat.key, Boolean(seat.level))}
    <span class="who"><b dir="auto">${seat.name}</b><small>${[seat.level && say("live-computer"), seat.notes].filter(Boolean).join(", ")}</small></span>
    ${swap && icon("up", `↑ ${seat.name}`, () => ask(swap))}
    ${remove && icon("close", removal, () => ask(remove))}
    ${kick && icon("close", removal, () => confirm(`${removal}?`, say("remove"), kick))}
    ${canSet && seat.level && segments("level", levels, seat.level, setLevel)}
  </li>`;
}

/** @param {Lobby} lobby */
function friendsToAsk({ seats }) {
  const absent = state.friends.filter(({ name }) => !seats.some((seat) => seat.name === name));
  const keys = absent.map(({ name, ...seat }) => {
    return key(name, () => start({ type: "again", ...seat }), `again-${seat.table}-${seat.key}`);
  });
  return (
    keys.length > 0 && [
      paragraphs([say("ask-again")], "hint"),
      html`<div class="keys">${keys}</div>`,
    ]
  );
}

function houseRules() {
  const rules = state.table?.house.map(({ name, value, help, choices }) => {
    /** @param {string} word */
    const set = (word) => ask({ type: "rule", table: state.table?.table, name, value: word });
    return html`<div class="rule">${segments(name, choices, value, set)}<small>${help}</small></div>`;
  });
  return sheet(say("rules"), rules, [
    keyIfOffered(say("back-to-classic"), { type: "rule", name: "classic" }),
    key(say("live-done"), closeSheet, "done", "main"),
  ]);
}

/** @param {number} table */
export function askToDeal(table) {
  const request = { type: "deal", table, without_unconfirmed: true };
  confirm(say("deal-without-them"), say("deal"), request, [say("live-deal-question")]);
}

/**
 * @param {string} title
 * @param {string} yes
 * @param {Request} request
 * @param {string[]} lines
 */
function confirm(title, yes, request, lines = []) {
  const agree = () => {
    closeSheet();
    ask(request);
  };
  const keys = [key(yes, agree, request.type, "main"), key(say("cancel"), closeSheet, "cancel")];
  openSheet(() => sheet(title, paragraphs(lines), keys));
}

async function leave() {
  if (await ask({ type: "leave", table: state.table?.table })) goHome();
}

/** @param {string} url */
function share(url) {
  const query = `url=${encodeURIComponent(url)}&text=${encodeURIComponent(say("invitation"))}`;
  post("web_app_open_tg_link", { path_full: `/share/url?${query}` });
  toast(say("live-invited"));
}
