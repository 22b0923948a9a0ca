"""The webhook. Its 200 follows the commit."""

import asyncio
import hmac
import json
import logging
import math
from contextlib import suppress

from aiohttp import web
from telegram import WebhookInfo
from telegram.error import BadRequest, NetworkError

from durak_bot.errors import HostError
from durak_bot.service.actions import Service
from durak_bot.store import StoreUnavailable

from ..api import Api
from .admission import Admission
from .parsing import ALLOWED_UPDATES, UpdateParser
from .source import Source

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
# Telegram retries with growing pauses, so a backlog this soon after an error may be stuck.
ERROR_SHADOW_SECONDS = 300
BACKLOG_CHECKS = 5


class Webhook(Source):
    def __init__(
        self,
        api: Api,
        service: Service,
        parser: UpdateParser,
        admission: Admission,
        url: str,
        secret: str,
    ) -> None:
        super().__init__(api, service, parser, admission)
        self._url = url
        self._secret = secret
        self._is_registered = False
        self._refused_since = math.inf
        self._delivered = 0

    @property
    def _may_bring_repeats(self) -> bool:
        """Another worker can store an update and die before confirming it, at any time."""
        return self._service.database.is_shared or super()._may_bring_repeats

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            return web.Response(status=403, text="The secret token is wrong.\n")
        try:
            raw = json.loads(await request.read())
        except (ValueError, RecursionError, web.RequestPayloadError, ConnectionError):
            raw = None
        if not isinstance(raw, dict) or type(raw.get("update_id")) is not int:
            return web.Response(status=400, text="The body is not an update.\n")
        try:
            update = self._parser.parse(raw)
        except ValueError:
            # Refused, it would come back for a day, and that backlog would stop every clock.
            log.warning("A malformed update is skipped")
            update = None
        try:
            updates = [update] if update else []
            turned_away = await self._admission.admit(updates, self._may_bring_repeats)
        except StoreUnavailable:
            return web.Response(status=503, text="The database is not available.\n")
        self._delivered += 1
        confirmation = web.Response()
        with suppress(ConnectionError):
            await confirmation.prepare(request)
            await confirmation.write_eof()
            self._admission.refuse(turned_away)
        return confirmation

    async def _fetch(self, in_a_hurry: bool) -> bool:
        """Wait for the updates that Telegram holds. It reports no error while a delivery hangs."""
        if not self._is_registered:
            await self._register()
        info = await self._status()
        expected = self._delivered + info.pending_update_count
        for _ in range(BACKLOG_CHECKS):
            failed_at = info.last_error_date.timestamp() if info.last_error_date else 0
            since_error = self._service.clock.to_wall(self._service.clock()) - failed_at
            # A busy bot's backlog is seldom empty, so it is enough that as many have come since.
            has_moved_on = self._delivered >= expected and since_error > ERROR_SHADOW_SECONDS
            if not info.pending_update_count or has_moved_on:
                return True
            await asyncio.sleep(self._tuning.backlog_check)
            info = await self._status()
        reason = info.last_error_message or "no reply yet"
        raise NetworkError(f"Telegram cannot deliver to WEBHOOK_URL ({reason})")

    async def _status(self) -> WebhookInfo:
        info = await self._api.bot.get_webhook_info()
        if info.url != self._url:
            # Taking it back unasked would let an old worker undo a move to a new address.
            raise NetworkError("another program changed the webhook; stop it and restart this bot")
        return info

    async def _register(self) -> None:
        try:
            await self._api.bot.set_webhook(
                url=self._url,
                secret_token=self._secret,
                allowed_updates=ALLOWED_UPDATES,
                drop_pending_updates=False,
            )
        except BadRequest as error:
            self._refused_since = min(self._refused_since, self._service.clock())
            is_recent = self._service.clock() - self._refused_since < self._tuning.start_patience
            if is_recent and "resolve host" in error.message.lower():
                # Telegram says the same of a wrong name and of a lookup that failed for now.
                raise NetworkError("Telegram cannot find WEBHOOK_URL's host yet") from None
            raise HostError(
                f"Telegram refused WEBHOOK_URL: {error.message}. "
                "Use a public https address on port 443, 80, 88 or 8443."
            ) from None
        self._is_registered = True

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._tuning.quiet_fetch):
                await self._hurry.wait()
