"""Links that a client handles: `t.me/BOT?start=X`, `startgroup`, `startapp`, and `t.me/share`."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

_TO_BOT = re.compile(
    r"(?:https?://)?t\.me/(\w+)/?(?:\?(start(?:group|app)?)(?:=(.*))?)?", re.DOTALL
)
_SHARE = re.compile(r"(?:https?://)?t\.me/share(?:/url)?/?\?([^#]*)(?:#.*)?")
_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")
_ADDRESS = re.compile(r"(?:(?:https?|tg)://|t\.me/)\S+")


@dataclass(frozen=True)
class DeepLink:
    action: str | None
    payload: str


@dataclass(frozen=True)
class SharedLink:
    url: str
    text: str


def deep_link(url: str, bot_username: str) -> DeepLink | None:
    """None if the link leads elsewhere; ValueError if a client would lose its payload."""
    found = _TO_BOT.fullmatch(url)
    if found is None or found[1].lower() != bot_username.lower():
        return None
    payload = (found[3] or "").partition("&admin=")[0]
    if not _PAYLOAD.fullmatch(payload):
        raise ValueError(f"a deep link carries up to 64 of A-Za-z0-9_-, not {payload!r}")
    return DeepLink(found[2], payload)


def shared_link(url: str) -> SharedLink | None:
    """What `t.me/share/url?url=X&text=Y` offers to send; None for any other link."""
    found = _SHARE.fullmatch(url)
    fields = dict(parse_qsl(found[1])) if found else {}
    address = fields.get("url", "").strip()
    return SharedLink(address, fields.get("text", "")) if address else None


def is_valid(url: str, bot_username: str) -> bool:
    try:
        deep_link(url, bot_username)
    except ValueError:
        return False
    return bool(_ADDRESS.fullmatch(url))
