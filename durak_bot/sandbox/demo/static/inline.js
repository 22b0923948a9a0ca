// What the bot offers while its name is typed in a chat.

import { element } from "./dom.js";

export class InlineOffers {
  #input;
  #list = element("div");
  #botName;
  #query;

  // `query(text, pick)` resolves to the offers, or to null. With `pick`, that one is sent.
  constructor(pane, botName, query) {
    this.#input = pane.querySelector(".composer input");
    this.#botName = botName;
    this.#query = query;
    Object.assign(this.#list, { className: "menu offers", hidden: true });
    pane.querySelector(".composer").before(this.#list);
    this.#input.addEventListener("input", () => this.#refresh());
    this.#input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.#words() !== null) event.preventDefault();
    });
    this.#input.form.addEventListener("submit", () => this.#refresh());
  }

  begin() {
    this.#input.value = `@${this.#botName()} `;
    this.#input.focus();
    this.#refresh();
  }

  // Null unless the text begins with the bot's name.
  #words() {
    const [name, ...words] = this.#input.value.split(" ");
    return name === `@${this.#botName()}` ? words.join(" ") : null;
  }

  async #refresh() {
    const words = this.#words();
    const offers = (words !== null && (await this.#query(words))) || [];
    if (words !== this.#words()) return;
    this.#list.hidden = offers.length === 0;
    this.#list.replaceChildren(...offers.map((offer, place) => this.#item(words, offer, place)));
  }

  #item(words, [title, description], place) {
    const [item, name, about] = ["button", "b", "span"].map((tag) => element(tag));
    [name.textContent, about.textContent] = [title, description];
    item.dataset.offer = place;
    item.append(name, about);
    item.addEventListener("click", () => {
      this.#input.value = "";
      this.#refresh();
      this.#query(words, place);
    });
    return item;
  }
}
