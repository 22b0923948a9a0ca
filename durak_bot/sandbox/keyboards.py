"""Inline keyboards."""

from dataclasses import dataclass

from . import links
from .errors import Json, bad_request

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64
STYLES = (None, "success", "danger", "primary")


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None

    def to_json(self) -> Json:
        button = {"text": self.text}
        if self.data is not None:
            button["callback_data"] = self.data
        if self.url is not None:
            button["url"] = self.url
        if self.style is not None:
            button["style"] = self.style
        return button


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Json | None, bot_username: str) -> Keyboard:
    rows = markup["inline_keyboard"] if markup else []
    if any(len(row) > MAX_IN_ROW for row in rows):
        raise bad_request(f"REPLY_MARKUP_INVALID: more than {MAX_IN_ROW} buttons in a row")
    if sum(map(len, rows)) > MAX_BUTTONS:
        raise bad_request("reply markup is too long")
    return tuple(tuple(_parse_button(item, bot_username) for item in row) for row in rows if row)


def _parse_button(item: Json, bot_username: str) -> Button:
    button = Button(item["text"], item.get("callback_data"), item.get("url"), item.get("style"))
    if not button.text.strip():
        raise bad_request("can't parse inline keyboard button: Text must be non-empty")
    if button.style not in STYLES:
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    if (button.data is None) == (button.url is None):
        raise bad_request("can't parse inline keyboard button: Give either callback_data or url")
    if button.data is not None and not 1 <= len(button.data.encode()) <= MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    if button.url is not None and not links.is_valid(button.url, bot_username):
        raise bad_request("BUTTON_URL_INVALID")
    return button
