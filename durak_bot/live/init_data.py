"""Telegram's word of who has opened the page. It is a credential: never log it."""

import hmac
from urllib.parse import parse_qsl

from pydantic import BaseModel

from durak_bot.table.refusals import Refusal
from durak_bot.table.seats import Person

from .causes import LiveCause


class _User(BaseModel):
    id: int
    first_name: str = ""
    language_code: str | None = None


def signed_person(init_data: str, token: str, oldest: float) -> Person:
    """`oldest` is the earliest time of signing that still counts, by the wall clock."""
    fields = dict(parse_qsl(init_data, keep_blank_values=True))
    given = fields.pop("hash", "")
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    expected = hmac.digest(secret, signed.encode(), "sha256").hex()
    if not hmac.compare_digest(given.encode(), expected.encode()):
        raise Refusal(LiveCause.NOT_SIGNED)
    try:
        user, signed_at = _User.model_validate_json(fields["user"]), int(fields["auth_date"])
    except (KeyError, ValueError):
        raise Refusal(LiveCause.NOT_SIGNED) from None
    if signed_at < oldest:
        raise Refusal(LiveCause.SIGNED_LONG_AGO)
    return Person(user.id, user.first_name.replace("\0", ""), user.language_code or None)
