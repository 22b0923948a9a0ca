// A chat's messages. Each is updated in place, so that nothing flickers or jumps.

import { colourOf, element, fromTemplate, paintAvatar, syncChildren } from "./dom.js";
import { formatTime } from "./times.js";

const NEAR_BOTTOM_PX = 60;
const clock = new Intl.DateTimeFormat([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

export class MessageList {
  #scroller;
  #log;
  #shown = new Map();
  #following = true;
  #lastTop = 0;

  constructor(pane) {
    this.#scroller = pane.querySelector(".scroller");
    this.#log = pane.querySelector(".log");
    this.#scroller.addEventListener("scroll", () => this.#noteScroll());
    const observer = new ResizeObserver(() => this.#keepAtBottom());
    observer.observe(this.#scroller);
    observer.observe(this.#log);
  }

  follow() {
    this.#following = true;
    this.#keepAtBottom();
  }

  render(messages, viewerId, language) {
    const ids = new Set(messages.map((message) => message.id));
    for (const [id, { node }] of this.#shown) {
      if (!ids.has(id)) {
        node.remove();
        this.#shown.delete(id);
      }
    }
    for (const message of messages) {
      // Messages arrive in order, so a new one always goes last.
      if (!this.#shown.has(message.id)) {
        this.#shown.set(message.id, { node: this.#log.appendChild(create(message)) });
      }
      const entry = this.#shown.get(message.id);
      if (message.service) continue;
      if (entry.version !== message.version) fill(entry.node, message);
      entry.version = message.version;
      entry.node.classList.toggle("own", message.sender === viewerId);
    }
    for (const node of this.#log.querySelectorAll("[data-unix]")) {
      node.textContent = formatTime(Number(node.dataset.unix), node.dataset.format, language);
    }
    this.#keepAtBottom();
  }

  // Only scrolling up lets go of the bottom; content that grows under the reader does not.
  #noteScroll() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    if (scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PX) this.#following = true;
    else if (scrollTop < this.#lastTop) this.#following = false;
    this.#lastTop = scrollTop;
  }

  #keepAtBottom() {
    if (!this.#following) return;
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.#lastTop = this.#scroller.scrollTop;
  }
}

function create(message) {
  if (message.service) return element("p", "service", message.service);
  const node = fromTemplate("message").firstElementChild;
  const colour = colourOf(message.sender);
  node.dataset.message = message.id;
  node.dataset.from = message.sender ?? "bot";
  paintAvatar(node.querySelector(".avatar"), message.author, colour);
  const author = node.querySelector(".author");
  author.textContent = message.author;
  author.dataset.colour = colour;
  node.querySelector("time").textContent = clock.format(message.date * 1000);
  return node;
}

function fill(node, { spans, file, keyboard, version }) {
  node.dataset.version = version;
  node.classList.toggle("wide", keyboard.length > 0 || file?.kind === "photo");
  node.querySelector("[data-text]").replaceChildren(...spans.map(span));
  fillPhoto(node.querySelector(".photo"), file?.kind === "photo" ? file : null);
  fillDocument(node.querySelector(".document"), file?.kind === "document" ? file : null);
  syncChildren(node.querySelector(".keyboard"), keyboard, () => element("div", "row"), fillRow);
}

function span({ text, styles, url, time }) {
  const isCommand = styles.includes("bot_command");
  const isLink = url !== null && !url.startsWith("tg://user");
  const node = element(isCommand || isLink ? "a" : "span", styles.join(" "), text);
  if (time) Object.assign(node.dataset, time);
  if (isLink) node.dataset.url = url;
  else if (isCommand) node.dataset.command = text;
  if (isCommand || isLink) node.href = "#";
  return node;
}

function fillPhoto(image, file) {
  image.hidden = !file;
  if (!file || image.getAttribute("src") === file.url) return;
  // The size holds the space, and the browser shows the old picture until the new one is there.
  Object.assign(image, { width: file.width, height: file.height, src: file.url });
}

function fillDocument(link, file) {
  link.hidden = !file;
  if (!file) return;
  Object.assign(link, { href: file.url, download: file.name });
  link.querySelector("b").textContent = file.name;
  link.querySelector("small").textContent = `${Math.max(file.size / 1024, 0.1).toFixed(1)} KB`;
}

function fillRow(row, buttons) {
  row.classList.toggle("crowded", buttons.length > 5);
  syncChildren(row, buttons, () => element("button"), (node, { text, data, url, style, web_app, opens_inline }) => {
    if (node.textContent !== text) node.textContent = text;
    for (const [name, value] of Object.entries({ callback: data, url, style, webApp: web_app, inline: opens_inline || null })) {
      if (value === null) delete node.dataset[name];
      else node.dataset[name] = value;
    }
  });
}
