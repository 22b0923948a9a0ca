"""The webhook. Its 200 follows the commit."""

import asyncio
import hmac
import json
from contextlib import suppress

from aiohttp import web
from telegram.error import BadRequest, NetworkError

from durak_bot.errors import HostError
from durak_bot.service.work import Service
from durak_bot.store import StoreUnavailable

from ..api import Api
from .door import Door
from .sifting import ALLOWED_UPDATES, Sieve
from .source import QUIET_SECONDS, Source

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
# Telegram retries with growing pauses, so a backlog this soon after an error may be stuck.
ERROR_SHADOW_SECONDS = 300
BACKLOG_CHECKS = 5
BACKLOG_CHECK_SECONDS = 0.2


class Webhook(Source):
    def __init__(
        self, api: Api, service: Service, sieve: Sieve, door: Door, url: str, secret: str
    ) -> None:
        super().__init__(api, service, sieve, door)
        self._url = url
        self._secret = secret
        self._is_registered = False

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            return web.Response(status=403, text="The secret token is wrong.\n")
        try:
            update = self._sieve.sift(json.loads(await request.read()))
        except (ValueError, RecursionError):
            return web.Response(status=400, text="The body is not an update.\n")
        try:
            await self._door.admit([update] if update else [])
        except StoreUnavailable:
            return web.Response(status=503, text="The database is not available.\n")
        return web.Response()

    async def _fetch(self, in_a_hurry: bool) -> bool:
        """Ask Telegram whether it holds updates that it cannot deliver."""
        if not self._is_registered:
            await self._register()
        for _ in range(BACKLOG_CHECKS):
            info = await self._api.call("getWebhookInfo")
            if info.get("url") != self._url:
                raise NetworkError("another program has changed this bot's webhook")
            since_error = self._service.clock() - info.get("last_error_date", 0)
            if not info.get("pending_update_count") or since_error > ERROR_SHADOW_SECONDS:
                return True
            await asyncio.sleep(BACKLOG_CHECK_SECONDS)
        raise NetworkError(f"Telegram cannot reach WEBHOOK_URL ({info.get('last_error_message')})")

    async def _register(self) -> None:
        try:
            await self._api.call(
                "setWebhook",
                url=self._url,
                secret_token=self._secret,
                allowed_updates=ALLOWED_UPDATES,
                drop_pending_updates=False,
            )
        except BadRequest as error:
            raise HostError(
                f"Telegram refused WEBHOOK_URL: {error.message}. "
                "Use a public https address on port 443, 80, 88 or 8443."
            ) from None
        self._is_registered = True

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(QUIET_SECONDS):
                await self._hurry.wait()
