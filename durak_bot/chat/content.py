"""What a message holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import quote, urlencode

from durak_bot.language.words import plain_text
from durak_bot.screens.picture import Picture
from durak_bot.table.encoding import text_of
from durak_bot.table.requests import Request

Style = Literal["success", "danger", "primary"]
# About how many characters a label shows on a phone 360 pixels wide, by the buttons in its row.
LABEL_ROOM = {1: 36, 2: 18, 3: 11, 4: 8, 5: 6}
CAPTION_LENGTH = 1024


class Button(NamedTuple):
    label: str
    data: str | None = None
    style: Style | None = None
    url: str | None = None
    web_app: str | None = None
    opens_inline: bool = False  # it asks for a chat, and types the bot's name there


Row = tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Content:
    text: str  # HTML
    keyboard: tuple[Row, ...] = ()
    # If set, the picture and its caption stand in for the text wherever photos are allowed.
    scene: Picture | None = None
    caption: str = ""


def button(label: str, data: str | Request, style: Style | None = None) -> Button:
    if isinstance(data, Request):
        data = ":".join(map(text_of, (data.verb, *vars(data).values())))
    return Button(label, data, style)


def link(label: str, url: str) -> Button:
    return Button(label, url=url)


def start_url(bot: str, parameter: str) -> str:
    return f"https://t.me/{bot}?start={parameter}"


def share_url(url: str, text: str) -> str:
    """It opens Telegram's list of chats to send these to."""
    return "https://t.me/share/url?" + urlencode({"url": url, "text": text}, quote_via=quote)


def keyboard(*rows: Sequence[Button]) -> tuple[Row, ...]:
    return tuple(tuple(row) for row in rows if row)


def in_rows(buttons: Sequence[Button], width: int) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def fitted(buttons: Iterable[Button], width: int) -> list[Sequence[Button]]:
    """Rows of up to `width` buttons, and of fewer where a label would be cut off."""
    rows: list[Sequence[Button]] = []
    for key in buttons:
        row = [*rows[-1], key] if rows else []
        if 0 < len(row) <= width and all(len(b.label) <= LABEL_ROOM[len(row)] for b in row):
            rows[-1] = row
        else:
            rows.append([key])
    return rows


def paragraphs(*blocks: str | Iterable[str]) -> str:
    """Join blocks of lines with blank lines, leaving out whatever is empty."""
    joined = (
        block if isinstance(block, str) else "\n".join(filter(None, block)) for block in blocks
    )
    return "\n\n".join(filter(None, joined))


def length(markup: str) -> int:
    """Telegram counts UTF-16 units, without the tags."""
    return len(plain_text(markup).encode("utf-16-le")) // 2


def fitting_caption(first: Sequence[str], optional: Sequence[str], last: Sequence[str]) -> str:
    """These lines, less as many of the first optional ones as a caption has no room for."""
    for dropped in range(len(optional) + 1):
        caption = paragraphs([*first, *optional[dropped:], *last])
        if length(caption) <= CAPTION_LENGTH:
            break
    return caption
