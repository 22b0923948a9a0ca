"""Opening a Mini App: the address that a client loads, with its signed init data."""

import hmac
import json
import re
from urllib.parse import quote, urlencode

from yarl import URL

from .errors import Json

VERSION = "9.0"
_ADDRESS = re.compile(r"https://\S+|http://(?:127\.0\.0\.1|localhost)(?:[:/]\S*)?")


def is_valid(url: str) -> bool:
    return bool(_ADDRESS.fullmatch(url))


def init_data(token: str, user: Json, date: int, start_param: str | None = None) -> str:
    fields = {
        "user": json.dumps(user, ensure_ascii=False, separators=(",", ":")).replace("/", r"\/"),
        "auth_date": str(date),
        "signature": "c2FuZGJveA",
        **({"start_param": start_param} if start_param else {}),
    }
    signed = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    fields["hash"] = hmac.digest(secret, signed.encode(), "sha256").hex()
    return urlencode(fields, quote_via=quote)


def launch_url(url: str, signed: str, start_param: str | None = None) -> str:
    page = URL(url).update_query({"tgWebAppStartParam": start_param} if start_param else {})
    launch = {"tgWebAppData": signed, "tgWebAppVersion": VERSION, "tgWebAppPlatform": "weba"}
    return f"{page}#{urlencode(launch, quote_via=quote)}"
