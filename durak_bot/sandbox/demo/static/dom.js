// Small helpers. Text enters the page only through textContent.

const AVATAR_COLOURS = 5;

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function fromTemplate(id) {
  return document.getElementById(id).content.cloneNode(true);
}

export function colourOf(personId) {
  return personId === null ? "bot" : String(personId % AVATAR_COLOURS);
}

export function paintAvatar(avatar, name, colour) {
  avatar.dataset.colour = colour;
  avatar.textContent = colour === "bot" ? "" : [...name][0];
}

export function showBadge(badge, count, waiting = false) {
  badge.hidden = !count && !waiting;
  badge.textContent = count || "!";
  badge.classList.toggle("waiting", waiting);
}

// One child for each item. Children are reused, so that focus and a press in progress survive.
export function syncChildren(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  items.forEach((item, index) => {
    update(parent.children[index] ?? parent.appendChild(create()), item);
  });
}
