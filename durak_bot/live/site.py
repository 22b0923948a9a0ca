"""The page's files, served from memory under a strict content security policy."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import resources
from importlib.resources.abc import Traversable
from string import Template

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from durak_bot.language.words import catalogues
from durak_bot.screens.picture import art

from .labels import labels

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_TELEGRAM = "https://web.telegram.org https://*.telegram.org"
_LOOPBACK = "http://127.0.0.1:* http://localhost:*"
_NOT_MODULES = ("protocol.js", "guard.js")
_FOR_EVER = "public, max-age=31536000, immutable"


@dataclass
class _File:
    body: bytes
    content_type: str
    packed: bytes = field(init=False)

    def __post_init__(self) -> None:
        self.packed = gzip.compress(self.body)


class Site:
    """Files lie under a hash of them all, so a browser keeps them until the next release."""

    def __init__(self, url: str) -> None:
        address, folder = URL(url), resources.files(__package__) / "static"
        self._base = address.path.rstrip("/")
        self._files = {
            name: _File(body, _TYPES[suffix])
            for name, body in sorted(_walk(folder))
            if (suffix := name.rpartition(".")[2]) in _TYPES
        }
        styles = [self._files.pop(name).body for name in list(self._files) if name.endswith(".css")]
        self._files["page.css"] = _File(b"".join(styles), _TYPES["css"])
        bodies = b"".join(file.body for file in self._files.values())
        self._version = hashlib.sha256(bodies).hexdigest()[:12]
        self._page = _File(self._fill((folder / "index.html").read_text("utf-8")), "text/html")
        self._headers = {
            "Content-Security-Policy": _policy(address),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Vary": "Accept-Encoding",
        }

    def routes(self, socket: Handler) -> list[web.RouteDef]:
        base = self._base
        return [
            *(web.get(path, self._serve_page) for path in {base or "/", f"{base}/"}),
            web.get(f"{base}/socket", socket, allow_head=False),
            web.get(f"{base}/files/{{version}}/{{name:.+}}", self._serve_file),
        ]

    def _fill(self, template: str) -> bytes:
        files = f"{self._base}/files/{self._version}"
        # All at once, or each module would be found a round trip after the one that imports it.
        modules = [
            name for name in self._files if name.endswith(".js") and name not in _NOT_MODULES
        ]
        words = {code: labels(words) for code, words in catalogues().items()}
        page = Template(template).substitute(
            files=files,
            socket=f"{self._base}/socket",
            modules="".join(f'<link rel="modulepreload" href="{files}/{m}">' for m in modules),
            art=art.SVG,
            pips=json.dumps(art.PIPS),
            words=json.dumps(words, ensure_ascii=False).replace("<", "\\u003c"),
        )
        return page.encode()

    async def _serve_page(self, request: web.Request) -> web.Response:
        return self._response(request, self._page, "no-cache")

    async def _serve_file(self, request: web.Request) -> web.Response:
        if (file := self._files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        # During an upgrade, a page may come from one worker and its files from another.
        is_asked_for = request.match_info["version"] == self._version
        return self._response(request, file, _FOR_EVER if is_asked_for else "no-store")

    def _response(self, request: web.Request, file: _File, caching: str) -> web.Response:
        headers, body = self._headers | {"Cache-Control": caching}, file.body
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"], body = "gzip", file.packed
        return web.Response(
            body=body, content_type=file.content_type, charset="utf-8", headers=headers
        )


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()


def _policy(address: URL) -> str:
    is_trial = address.scheme == "http"  # which only loopback may be
    # Older iPhones do not count a socket to the page's own host as 'self'.
    socket = address.origin().with_scheme("ws" if is_trial else "wss")
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
        f"frame-ancestors {_TELEGRAM}{f' {_LOOPBACK}' if is_trial else ''}; "
        "require-trusted-types-for 'script'"
    )
