// Making elements. Text enters the page only as text nodes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.flatMap((child) => (typeof child === "string" ? suited(child) : child)));
  return node;
}

/**
 * Text with its suits as letters, the red ones in red. As emoji, the black ones vanish in the dark.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function suited(text) {
  const parts = text.replace(/([♠♥♦♣])\ufe0f?/g, "$1\ufe0e").split(/([♥♦]\ufe0e)/);
  return parts.filter(Boolean).map((part) => {
    if (!/^[♥♦]/.test(part)) return part;
    return Object.assign(document.createElement("span"), { className: "red", textContent: part });
  });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {string} look
 * @param {Record<string, string>} data
 */
export function key(label, onPress, look = "", data = {}) {
  const node = element("button", `key ${look}`, label);
  Object.assign(node.dataset, data);
  node.addEventListener("click", onPress);
  return node;
}

/** @param {string[]} lines */
export function paragraphs(lines, className = "") {
  return lines.filter(Boolean).map((line) => element("p", className, line));
}

/**
 * Replaces the children, but keeps those that would look the same, and so a press or the focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function refill(parent, children) {
  const old = [...parent.children];
  const wanted = children.map((child) => old.find((other) => other.isEqualNode(child)) ?? child);
  for (const child of old) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, number>} lengths
 */
export function setPixels(node, lengths) {
  for (const [name, value] of Object.entries(lengths)) {
    node.style.setProperty(`--${name}`, `${value.toFixed(1)}px`);
  }
}
