"""python-telegram-bot's HTTP, on aiohttp: a third of the CPU of its default client."""

import json
import ssl
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import certifi
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from durak_bot.chat.metrics import ChatMetrics

from .proxy import Proxy

TIMEOUT_SECONDS = 10.0
_PROXY_ERRORS = (ProxyError, ProxyConnectionError, ProxyTimeoutError)


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str, metrics: ChatMetrics, proxy: Proxy | None = None) -> None:
        self._proxy = proxy
        self._api = urlsplit(api_url)
        self._metrics = metrics
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            # aiohttp speaks to an HTTP proxy itself.
            via = self._proxy.url if self._proxy and not self._proxy.is_socks else None
            self._session = aiohttp.ClientSession(
                connector=self._connector(), cookie_jar=aiohttp.DummyCookieJar(), proxy=via
            )

    async def shutdown(self) -> None:
        if self._session is not None:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise NetworkError("The connection is closed")
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        status = "none"
        try:
            async with self._session.request(
                method,
                url,
                data=_body(request_data),
                timeout=aiohttp.ClientTimeout(total=seconds),
                allow_redirects=False,
            ) as response:
                status, reply = str(response.status), await response.read()
        # The causes are dropped: they may quote the URL, and so the token.
        except TimeoutError:
            raise TimedOut(f"No reply from {self._route()} in time") from None
        except (aiohttp.ClientError, OSError, EOFError, *_PROXY_ERRORS) as error:
            raise NetworkError(f"No reply from {self._route()}: {_cause(error)}") from None
        finally:
            self._metrics.api_calls.labels(url.rpartition("/")[2], status).inc()
        # A proxy's error page must not pass for Telegram's own 400, 403 or 404.
        expected = b'"result"' if response.ok else b'"description"'
        if expected not in reply or not reply.rstrip().endswith(b"}"):
            raise NetworkError(
                f"The reply from {self._route()} is not the Bot API's (HTTP {status})"
            )
        return response.status, reply

    def _connector(self) -> aiohttp.TCPConnector:
        """With no cap on connections: calls that hang in one chat must not hold up another."""
        if self._proxy and self._proxy.is_socks:
            address = str(self._proxy.url)
            return ProxyConnector.from_url(address, rdns=True, limit=0, ssl=self._tls())
        return aiohttp.TCPConnector(limit=0, ssl=self._tls())

    def _route(self) -> str:
        return f"{self._api.hostname}{f' through {self._proxy}' if self._proxy else ''}"

    def _tls(self) -> ssl.SSLContext | bool:
        if self._api.scheme != "https":
            return True
        context = ssl.create_default_context()
        # Python on macOS comes without root certificates.
        context.load_verify_locations(certifi.where())
        return context


def _cause(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answers HTTP {error.status}"
    if isinstance(error, aiohttp.ClientProxyConnectionError | ProxyConnectionError):
        return "cannot connect to the proxy"
    return str(error) if isinstance(error, _PROXY_ERRORS) else type(error).__name__


def _body(data: RequestData | None) -> aiohttp.FormData | aiohttp.BytesPayload:
    if data is None or not data.contains_files:
        encoded = json.dumps(data.parameters if data else {}, separators=(",", ":")).encode()
        return aiohttp.BytesPayload(encoded, content_type="application/json")
    form = aiohttp.FormData(data.json_parameters)
    for name, (filename, content, media_type) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=media_type)
    return form
