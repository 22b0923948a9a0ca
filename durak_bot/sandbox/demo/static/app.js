// The page: follows the server's state, and sends it what the current person does.

import { Composer } from "./composer.js";
import { colourOf, fromTemplate, paintAvatar, showBadge, syncChildren } from "./dom.js";
import { InlineOffers } from "./inline.js";
import { MessageList } from "./messages.js";

const TOAST_MS = 3500;
const LANGUAGES = { en: "English", ru: "Русский", uk: "Українська" };

const phone = matchMedia("(max-width: 720px)");
const dialog = document.querySelector("[data-alert]");
const panes = Object.fromEntries(["group", "friends", "private"].map((chat) => [chat, createPane(chat)]));
const lastRead = new Map(); // "group" or a person's id -> message id
const heldLinks = new Map(); // a person's id -> the link that their Start button follows
let state = null;
let personId = Number(sessionStorage.getItem("person"));
let tab = sessionStorage.getItem("tab") ?? "group";
let beside = tab === "friends" ? tab : "group"; // what a wide screen shows beside the private chat

function createPane(chat) {
  const node = document.getElementById(chat);
  node.append(fromTemplate("chat"));
  node.addEventListener("click", (event) => onClick(chat, event));
  const composer = new Composer(node, (text) => say(chat, text));
  const query = (text, pick) => post(chat, "/query", { person: personId, text, pick });
  const offers = new InlineOffers(node, () => state.bot.username, query);
  return { node, composer, offers, list: new MessageList(node), find: (css) => node.querySelector(css) };
}

function onClick(chat, event) {
  const target = event.target.closest("[data-callback], [data-url], [data-command], [data-start], [data-inline]");
  if (!target) return;
  event.preventDefault();
  const { callback, url, command } = target.dataset;
  if (callback) tap(chat, target);
  else if ("inline" in target.dataset) challenge();
  else if (url) openLink(chat, personId, url);
  else if (command) say(chat, command);
  else openLink(chat, personId, heldLinks.get(personId) ?? `t.me/${state.bot.username}`, true);
}

// Telegram asks for a chat. Here it is the one without the bot.
function challenge() {
  tab = "friends";
  render();
  panes.friends.offers.begin();
}

// The server's reply, or null once the failure has been shown.
async function post(chat, path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ chat, ...body }),
    });
    if (response.ok) return await response.json();
    toast(chat, await response.text());
  } catch {
    toast(chat, "The demo is not running.");
  }
  return null;
}

async function say(chat, text) {
  panes[chat].list.follow();
  return (await post(chat, "/say", { person: personId, text })) !== null;
}

async function tap(chat, button) {
  const person = personId;
  const message = Number(button.closest("[data-message]").dataset.message);
  button.setAttribute("aria-busy", true);
  const answer = await post(chat, "/tap", { person, message, data: button.dataset.callback });
  button.removeAttribute("aria-busy");
  if (answer?.url) await openLink(chat, person, answer.url);
  else if (answer?.text && answer.show_alert) showAlert(answer.text);
  else if (answer?.text) toast(chat, answer.text);
}

async function openLink(chat, person, url, start = false) {
  const opened = await post(chat, "/open", { person, url, start });
  if (!opened) return;
  if (opened.needs_start) heldLinks.set(person, url);
  else heldLinks.delete(person);
  if (person === personId) tab = opened.chat;
  render();
  panes[opened.chat].list.follow();
}

function toast(chat, text) {
  const pane = panes[isOnScreen(chat) ? chat : tab];
  const node = pane.find("[data-toast]");
  Object.assign(node, { textContent: text, hidden: false });
  clearTimeout(pane.toastTimer);
  pane.toastTimer = setTimeout(() => (node.hidden = true), TOAST_MS);
}

function showAlert(text) {
  dialog.querySelector("p").textContent = text;
  if (!dialog.open) dialog.showModal();
}

function unread(key, messages, onScreen) {
  if (onScreen) lastRead.set(key, messages.at(-1)?.id ?? 0);
  return messages.filter(({ id, sender }) => !sender && id > (lastRead.get(key) ?? 0)).length;
}

function isOnScreen(chat) {
  return tab === chat || (!phone.matches && ["private", beside].includes(chat));
}

function unreadInPrivate(person) {
  return unread(person.id, person.messages, person.id === personId && isOnScreen("private"));
}

function render() {
  if (!state) return;
  const person = state.people.find(({ id }) => id === personId) ?? state.people[0];
  personId = person.id;
  sessionStorage.setItem("person", personId);
  sessionStorage.setItem("tab", tab);
  if (tab !== "private") beside = tab;
  document.querySelector("main").dataset.beside = beside;
  syncChildren(document.querySelector(".people"), state.people, createPerson, fillPerson);
  renderTab("group", unread("group", state.group.messages, isOnScreen("group")), false);
  renderTab("friends", 0, false);
  renderTab("private", unreadInPrivate(person), person.waiting && !isOnScreen("private"));
  renderGroup(person);
  renderFriends(person);
  renderPrivate(person);
}

function createPerson() {
  const button = fromTemplate("person").firstElementChild;
  button.addEventListener("click", () => {
    personId = Number(button.dataset.id);
    for (const pane of Object.values(panes)) pane.find("[data-toast]").hidden = true;
    render();
    panes.private.list.follow();
  });
  return button;
}

function fillPerson(button, person) {
  const count = unreadInPrivate(person);
  const { id, name, waiting, language } = person;
  Object.assign(button.dataset, { id, person: name, waiting, unread: count });
  button.setAttribute("aria-pressed", id === personId);
  paintAvatar(button.querySelector(".avatar"), name, colourOf(id));
  button.querySelector(".name").textContent = name;
  button.querySelector(".state").textContent = waiting ? "to move" : LANGUAGES[language];
  showBadge(button.querySelector(".badge"), count, waiting);
}

function renderTab(chat, count, waiting) {
  const button = document.querySelector(`[data-tab="${chat}"]`);
  button.setAttribute("aria-selected", (phone.matches ? tab : beside) === chat);
  showBadge(button.querySelector(".badge"), count, waiting);
  panes[chat].node.classList.toggle("selected", tab === chat);
}

function renderPane(chat, person, { title, subtitle, colour, messages }) {
  const pane = panes[chat];
  pane.node.dataset.viewer = person.name;
  paintAvatar(pane.find("header .avatar"), title, colour);
  pane.find("h2").textContent = title;
  pane.find(".subtitle").textContent = subtitle;
  pane.composer.render(person.menus[chat], person.name);
  pane.list.render(messages, person.id, person.language);
}

function renderGroup(person) {
  const subtitle = `${state.people.length} people and the bot`;
  renderPane("group", person, { ...state.group, subtitle, colour: "group" });
}

function renderFriends(person) {
  renderPane("friends", person, { ...state.friends, subtitle: "the bot is not here", colour: "group" });
  const intro = panes.friends.find(".intro");
  intro.hidden = state.friends.messages.length > 0;
  intro.textContent = `The bot is not in this chat. Type @${state.bot.username} below to challenge somebody.`;
}

function renderPrivate(person) {
  const { messages, name, description, started } = person;
  const pane = panes.private;
  const subtitle = `bot · only ${name} sees this chat`;
  renderPane("private", person, { title: state.bot.name, subtitle, colour: "bot", messages });
  pane.find(".intro").hidden = messages.length > 0;
  pane.find(".intro").textContent = description || "No messages yet.";
  pane.composer.form.hidden = !started;
  pane.find("[data-start]").hidden = started;
  pane.find("[data-start]").classList.toggle("urgent", heldLinks.has(person.id));
}

for (const button of document.querySelectorAll("[data-tab]")) {
  button.addEventListener("click", () => {
    tab = button.dataset.tab;
    render();
  });
}
dialog.querySelector("button").addEventListener("click", () => dialog.close());
phone.addEventListener("change", render);

const events = new EventSource("/events");
const offline = document.querySelector("[data-offline]");
events.addEventListener("error", () => (offline.hidden = false));
events.addEventListener("message", ({ data }) => {
  // A demo that was started again numbers its messages afresh.
  if (!offline.hidden) return location.reload();
  state = JSON.parse(data);
  render();
});
