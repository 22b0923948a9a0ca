// The Telegram client around the page. Its own script is not used: its host is widely blocked.

/** @typedef {Record<string, any>} Payload */
/** @typedef {{postEvent(name: string, json: string): void}} NativeClient */

const COLOURS = ["bg", "secondary_bg", "text", "hint", "button", "button_text"];
const EDGES = ["top", "right", "bottom", "left"];

const root = document.documentElement;
const launch = new URLSearchParams(location.hash.slice(1));
const query = new URLSearchParams(location.search);
const client = new EventTarget();
let isActive = true;
let isBackShown = false;

export const initData = launch.get("tgWebAppData") ?? "";
const signed = new URLSearchParams(initData);
export const launchTicket =
  query.get("table") ?? signed.get("start_param") ?? query.get("tgWebAppStartParam");
/** @type {string} */
export const clientLanguage = parsed(signed.get("user")).language_code ?? navigator.language;

export function start() {
  Object.assign(window, {
    Telegram: { WebView: { receiveEvent } },
    TelegramGameProxy: { receiveEvent },
  });
  addEventListener("message", ({ source, data }) => {
    const { eventType, eventData } = source === parent ? parsed(data) : {};
    if (eventType && parent !== window) receiveEvent(eventType, eventData);
  });
  on("theme_changed", ({ theme_params }) => setTheme(theme_params ?? {}));
  on("safe_area_changed", (insets) => setInsets("device", insets));
  on("content_safe_area_changed", (insets) => setInsets("client", insets));
  on("viewport_changed", ({ height }) => root.style.setProperty("--height", `${height}px`));
  setTheme(parsed(launch.get("tgWebAppThemeParams")));
  post("iframe_ready");
  post("web_app_ready");
  post("web_app_expand");
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  for (const what of ["theme", "viewport", "safe_area", "content_safe_area"]) {
    post(`web_app_request_${what}`);
  }
}

export function isVisible() {
  return isActive && !document.hidden;
}

/** @param {() => void} listener */
export function onVisibility(listener) {
  document.addEventListener("visibilitychange", listener);
  // A Mini App that is folded away stays visible as far as the browser knows.
  on("visibility_changed", ({ is_visible }) => {
    isActive = is_visible !== false;
    listener();
  });
}

/** @param {() => void} listener */
export function onBack(listener) {
  on("back_button_pressed", listener);
}

/** @param {boolean} isShown */
export function showBack(isShown) {
  if (isShown !== isBackShown) post("web_app_setup_back_button", { is_visible: isShown });
  isBackShown = isShown;
}

/** @param {"light" | "medium" | "success" | "warning" | "error"} kind */
export function buzz(kind) {
  const feedback = ["light", "medium"].includes(kind)
    ? { type: "impact", impact_style: kind }
    : { type: "notification", notification_type: kind };
  post("web_app_trigger_haptic_feedback", feedback);
}

/**
 * @param {string} eventType
 * @param {Payload} eventData
 */
export function post(eventType, eventData = {}) {
  /** @type {NativeClient | undefined} */
  const native = Reflect.get(window, "TelegramWebviewProxy");
  if (native) native.postEvent(eventType, JSON.stringify(eventData));
  // Nothing here is secret, and the page's policy says who may frame it.
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/**
 * @param {string} name
 * @param {Payload} [detail]
 */
function receiveEvent(name, detail) {
  client.dispatchEvent(new CustomEvent(name, { detail: detail ?? {} }));
}

/**
 * @param {string} name
 * @param {(payload: Payload) => void} listener
 */
function on(name, listener) {
  client.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {Payload} theme */
function setTheme(theme) {
  for (const name of COLOURS) {
    const colour = theme[`${name}_color`];
    root.style.setProperty(`--${name.replace("_", "-")}`, isColour(colour) ? colour : "");
  }
  const isDark = isColour(theme.bg_color)
    ? Number.parseInt(theme.bg_color.slice(3, 5), 16) < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "dark" : "light";
}

/**
 * @param {string} whose
 * @param {Payload} insets
 */
function setInsets(whose, insets) {
  for (const edge of EDGES) root.style.setProperty(`--${whose}-${edge}`, `${insets[edge] ?? 0}px`);
}

/** @param {unknown} value */
function isColour(value) {
  return /^#[0-9a-f]{6}$/i.test(String(value));
}

/**
 * @param {unknown} json
 * @returns {Payload}
 */
function parsed(json) {
  try {
    return JSON.parse(String(json)) ?? {};
  } catch {
    return {};
  }
}
