"""The methods by which a bot chooses how to get its updates."""

import math
import re

from yarl import URL

from .errors import Json, bad_request, conflict
from .webhook import Webhook
from .world import World

MAX_BATCH = 100
MAX_POLL_SECONDS = 50
REPEAT_SECONDS, QUICK_REPEAT_SECONDS = 3, 0.5
DEFAULT_CONNECTIONS = 40
MAX_CONNECTIONS = 100

_SECRET = re.compile(r"[A-Za-z0-9_-]{1,256}")


class Delivery:
    def __init__(self, world: World, webhook: Webhook) -> None:
        self._world = world
        self._updates = world.updates
        self._webhook = webhook
        self._last_poll = 0, -math.inf  # its offset and start

    async def get_updates(self, params: Json) -> list[Json]:
        if self._webhook.url:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._apply_options(params)
        self._updates.begin_poll(params.get("offset", 0))
        limit, timeout = self._pace(params)
        self._world.changed.fire()
        try:
            return await self._updates.poll(limit, timeout)
        finally:
            self._world.changed.fire()  # Also when the client has left and no call is logged.

    def set_webhook(self, params: Json) -> bool:
        url, secret = params["url"], params.get("secret_token")
        if not url:
            return self.delete_webhook(params)
        if not _is_web_address(url):
            raise bad_request("invalid webhook URL specified")
        if secret and not _SECRET.fullmatch(secret):
            raise bad_request("secret token contains unallowed characters")
        self._apply_options(params)
        self._updates.end_poll("terminated by setWebhook request")
        connections = params.get("max_connections", DEFAULT_CONNECTIONS)
        self._webhook.start(url, secret, min(max(connections, 1), MAX_CONNECTIONS))
        return True

    def delete_webhook(self, params: Json) -> bool:
        self._apply_options(params)
        self._webhook.stop()
        return True

    def get_webhook_info(self, params: Json) -> Json:
        return self._webhook.info()

    def _pace(self, params: Json) -> tuple[int, float]:
        """The limit and timeout, as the real server rewrites them for a bot that repeats itself."""
        limit = min(max(params.get("limit", MAX_BATCH), 1), MAX_BATCH)
        timeout = min(params.get("timeout", 0), MAX_POLL_SECONDS)
        poll = params.get("offset", 0), self._world.clock.now()
        (last_offset, last_at), self._last_poll = self._last_poll, poll
        if self._world.flood.limits.paces_polls and poll[0] == last_offset:
            if poll[1] - last_at < REPEAT_SECONDS:
                timeout = max(timeout, REPEAT_SECONDS)
            if poll[1] - last_at < QUICK_REPEAT_SECONDS:
                limit = 1
        return limit, timeout

    def _apply_options(self, params: Json) -> None:
        self._updates.allowed = params.get("allowed_updates", self._updates.allowed)
        if params.get("drop_pending_updates"):
            self._updates.clear()


def _is_web_address(text: str) -> bool:
    try:
        url = URL(text)
    except ValueError:
        return False
    return url.scheme in ("http", "https") and bool(url.host)
