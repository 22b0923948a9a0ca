"""Inline keyboards."""

from dataclasses import dataclass

from . import links, mini_apps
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
    web_app: str | None = None
    opens_inline: bool = False

    def to_json(self) -> Json:
        button: Json = {"text": self.text}
        if self.data is not None:
            button["callback_data"] = self.data
        if self.url is not None:
            button["url"] = self.url
        if self.style is not None:
            button["style"] = self.style
        if self.web_app is not None:
            button["web_app"] = {"url": self.web_app}
        if self.opens_inline:
            button["switch_inline_query_chosen_chat"] = {"allow_user_chats": True}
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
    web_app = item.get("web_app", {}).get("url")
    button = Button(
        item["text"],
        item.get("callback_data"),
        item.get("url"),
        item.get("style"),
        web_app,
        "switch_inline_query_chosen_chat" in item,
    )
    if not button.text.strip():
        raise bad_request("can't parse inline keyboard button: Text must be non-empty")
    if button.style not in STYLES:
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    if [button.data, button.url, web_app, button.opens_inline or None].count(None) != 3:
        raise bad_request("can't parse inline keyboard button: Give either callback_data or url")
    if web_app is not None and not mini_apps.is_valid(web_app):
        raise bad_request(f"Web App URL '{web_app}' is invalid: Only HTTPS links are allowed")
    if button.data is not None and not 1 <= len(button.data.encode()) <= MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    if button.url is not None and not links.is_valid(button.url, bot_username):
        raise bad_request("BUTTON_URL_INVALID")
    return button
