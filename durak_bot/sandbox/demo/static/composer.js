// The command box, with the menu that the bot has registered.

import { element, syncChildren } from "./dom.js";

export class Composer {
  #input;
  #menu;
  #toggle;
  #commands = [];
  #open = false;

  // `send` resolves to whether the text was sent.
  constructor(pane, send) {
    this.form = pane.querySelector(".composer");
    this.#input = this.form.querySelector("input");
    this.#toggle = this.form.querySelector(".menu-button");
    this.#menu = pane.querySelector(".menu");

    this.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      this.#input.value = "";
      this.#show(false);
      if (text && !(await send(text))) this.#input.value ||= text;
    });
    this.#input.addEventListener("input", () => this.#show(this.#input.value.startsWith("/")));
    this.#toggle.addEventListener("click", () => this.#show(!this.#open));
    this.#menu.addEventListener("click", () => {
      if (this.#input.value.startsWith("/")) this.#input.value = "";
      this.#show(false);
    });
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#show(false);
    });
    document.addEventListener("pointerdown", ({ target }) => {
      if (!this.form.contains(target) && !this.#menu.contains(target)) this.#show(false);
    });
  }

  render(commands, personName) {
    this.#commands = commands;
    this.#input.placeholder = `Message as ${personName}`;
    this.#toggle.hidden = commands.length === 0;
    this.#show(this.#open);
  }

  #show(open) {
    const typed = this.#input.value.startsWith("/") ? this.#input.value.slice(1).toLowerCase() : "";
    const matching = this.#commands.filter(([name]) => name.startsWith(typed));
    this.#open = open;
    this.#menu.hidden = !open || matching.length === 0;
    this.#toggle.setAttribute("aria-expanded", !this.#menu.hidden);
    syncChildren(this.#menu, matching, createItem, (item, [name, description]) => {
      item.dataset.command = item.firstChild.textContent = `/${name}`;
      item.lastChild.textContent = description;
    });
  }
}

function createItem() {
  const item = element("button");
  item.append(element("b"), element("span"));
  return item;
}
