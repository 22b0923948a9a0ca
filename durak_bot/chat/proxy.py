"""The proxy for calls to Telegram, in the forms that hosts are given it."""

import urllib.request
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

from yarl import URL

from durak_bot.errors import HostError

_FORMS = "Write socks5://user:password@host:port or http://host:port."
_SCHEMES = {"http": "http", "https": "https"} | dict.fromkeys(
    ("socks", "socks5", "socks5h"), "socks5"
)
_SOCKS_PORT = 1080
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True, slots=True)
class Proxy:
    setting: str  # where it was given
    url: URL = field(repr=False)

    @property
    def is_socks(self) -> bool:
        return self.url.scheme == "socks5"

    def __str__(self) -> str:
        return f"the proxy {self.url.with_user(None)} ({self.setting})"


def choose_proxy(proxy_url: str | None, api_url: str) -> Proxy | None:
    """PROXY_URL or else the environment's, which does not apply to this machine itself."""
    if proxy_url:
        return _parse(proxy_url, "PROXY_URL")
    api, proxies = urlsplit(api_url), urllib.request.getproxies()
    if api.hostname in _LOOPBACK or urllib.request.proxy_bypass(api.hostname or ""):
        return None
    key = next((key for key in (api.scheme, "all") if proxies.get(key)), None)
    return _parse(proxies[key], f"{key.upper()}_PROXY") if key else None


def _parse(text: str, setting: str) -> Proxy:
    kind = text.removeprefix("https://").partition("?")[0]
    if kind in ("tg://proxy", "t.me/proxy"):
        raise HostError(f"{setting} is an MTProto proxy, which bots cannot use. {_FORMS}")
    try:
        url = _from_link(text) if kind in ("tg://socks", "t.me/socks") else _from_address(text)
    except (ValueError, KeyError):
        # The text is not quoted: it may hold a password.
        raise HostError(f"{setting} is not an HTTP or SOCKS5 proxy. {_FORMS}") from None
    return Proxy(setting, url)


def _from_link(text: str) -> URL:
    """Telegram's apps share proxies as links."""
    fields = dict(parse_qsl(text.partition("?")[2]))
    server = URL.build(scheme="socks5", host=fields["server"], port=int(fields["port"]))
    return server.with_user(fields.get("user")).with_password(fields.get("pass"))


def _from_address(text: str) -> URL:
    scheme, _, rest = text.partition("://") if "://" in text else ("http", "", text)
    # Split by hand, since a password that was pasted in may hold any character.
    login, _, address = rest.rpartition("@")
    user, _, password = map(unquote, login.partition(":"))
    server = URL(f"{_SCHEMES[scheme.lower()]}://{address}").origin()
    if " " in address:
        raise ValueError("not a host")
    if server.scheme == "socks5":
        server = server.with_port(server.port or _SOCKS_PORT)
    return server.with_user(user or None).with_password(password or None)
