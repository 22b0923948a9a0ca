// A Mini App in a frame, spoken to as Telegram's web client would. Each person has their own.

const THEMES = {
  light: ["#ffffff", "#eef1f4", "#16212b", "#64737f", "#2478c4", "#ffffff"],
  dark: ["#1b2733", "#0e1621", "#eef3f7", "#93a4b3", "#2478c4", "#ffffff"],
};
const COLOURS = ["bg", "secondary_bg", "text", "hint", "button", "button_text"];

const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<number, MiniApp>} */
const apps = new Map();

class MiniApp {
  #node;
  #frame;
  #origin;
  #person;

  /**
   * @param {number} person
   * @param {string} url
   */
  constructor(person, url) {
    const template = /** @type {HTMLTemplateElement} */ (find(document, "#mini-app"));
    this.#node = find(document.importNode(template.content, true), ".mini-app");
    this.#frame = /** @type {HTMLIFrameElement} */ (find(this.#node, "iframe"));
    this.#person = person;
    this.#origin = new URL(url).origin;
    this.#frame.src = `${url}&tgWebAppThemeParams=${encodeURIComponent(JSON.stringify(theme()))}`;
    find(this.#node, "[data-back]").onclick = () => this.tell("back_button_pressed");
    find(this.#node, "[data-close]").onclick = () => close(person);
    find(document, "main").append(this.#node);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#node.classList.toggle("folded", !isShown);
    this.tell("visibility_changed", { is_visible: isShown });
  }

  remove() {
    this.#node.remove();
  }

  /** @param {string} eventType */
  tell(eventType, eventData = {}) {
    if (!this.#frame.dataset.ready) return;
    this.#frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), this.#origin);
  }

  /** @param {MessageEvent} message */
  hear({ source, data }) {
    if (source !== this.#frame.contentWindow) return;
    const { eventType, eventData } = JSON.parse(data);
    if (eventType === "web_app_ready") {
      this.#frame.dataset.ready = "true";
      showCurrent();
    } else if (eventType === "web_app_setup_back_button") {
      find(this.#node, "[data-back]").hidden = !eventData.is_visible;
    } else if (eventType === "web_app_close") {
      close(this.#person);
    } else if (eventType === "web_app_open_tg_link") {
      post("/open", { person: this.#person, url: `https://t.me${eventData.path_full}` });
    } else if (eventType === "web_app_request_write_access") {
      const isAllowed = confirm("Allow this bot to message you?");
      if (isAllowed) post("/allow-writing", { person: this.#person });
      this.tell("write_access_requested", { status: isAllowed ? "allowed" : "cancelled" });
    }
  }
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @param {string} path
 * @param {object} body
 */
function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
}

function currentPerson() {
  return Number(find(document, '.person[aria-pressed="true"]').dataset.id);
}

function theme() {
  const values = THEMES[dark.matches ? "dark" : "light"];
  return Object.fromEntries(COLOURS.map((name, index) => [`${name}_color`, values[index]]));
}

function showCurrent() {
  for (const [person, app] of apps) app.show(person === currentPerson());
}

/** @param {number} person */
function close(person) {
  apps.get(person)?.remove();
  apps.delete(person);
}

/** @param {MouseEvent} event */
async function launch(event) {
  const selector = '[data-web-app], [data-url*="?startapp="]';
  const button = event.target instanceof Element && event.target.closest(selector);
  if (!(button instanceof HTMLElement)) return;
  event.stopPropagation();
  const person = currentPerson();
  const response = await post("/launch", {
    person,
    url: button.dataset.webApp ?? button.dataset.url,
  });
  const { url } = await response.json();
  close(person);
  apps.set(person, new MiniApp(person, url));
}

document.addEventListener("click", launch, { capture: true });
document.addEventListener("click", showCurrent);
addEventListener("message", (message) => {
  for (const app of apps.values()) app.hear(message);
});
dark.addEventListener("change", () => {
  for (const app of apps.values()) app.tell("theme_changed", { theme_params: theme() });
});

export {};
