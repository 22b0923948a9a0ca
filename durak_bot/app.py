"""Wiring: the parts of a running bot, and the order in which they start and stop."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

from .chat import health
from .chat.answers import Answers
from .chat.api import Api
from .chat.connecting import build_application, connect
from .chat.handlers.admins import Admins
from .chat.handlers.routes import COMMANDS, routes
from .chat.handlers.runner import Runner
from .chat.intake.apologies import Apologies
from .chat.intake.dispatcher import App, Dispatcher
from .chat.intake.door import Door
from .chat.intake.polling import Poller
from .chat.intake.sifting import Sieve
from .chat.intake.source import Source
from .chat.intake.throttle import TAP_BURST, TAPS_PER_SECOND, Throttle
from .chat.intake.webhook import Webhook
from .chat.profile import publish_profile
from .chat.sending.budgets import Rates
from .chat.sending.duty import SendingDuty
from .chat.sending.sender import Sender
from .chat.transport import AiohttpRequest
from .computer.thinker import Thinker
from .config import Settings
from .host import web
from .host.metrics import Metrics
from .service.deadlines import ClockLoop, ComputerLoop
from .service.pruning import prune_for_ever
from .service.timing import Timing
from .service.work import Service
from .store import Database
from .store.database import explaining_failure

log = logging.getLogger(__name__)

# Each of handling, answering and sending may take this long at shutdown.
FINISH_SECONDS = 1.0


class Bot:
    """A bot that has reached Telegram and its database."""

    def __init__(self, settings: Settings, service: Service, app: App, metrics: Metrics) -> None:
        self.settings, self.service, self.metrics = settings, service, metrics
        self.api = api = Api(app.bot)
        rates = Rates(
            settings.limit_chat_per_second,
            settings.limit_group_per_minute,
            settings.limit_overall_per_second,
        )
        self.duty = SendingDuty(service.database, lambda: Sender(api, service, rates, metrics))
        self.answers = Answers(api)
        apologies, taps = Apologies(self.answers, self.duty), Throttle(TAPS_PER_SECOND, TAP_BURST)
        app.add_handlers(routes(Runner(service, self.answers, Admins(api), taps)))
        self.dispatcher = Dispatcher(app, service, apologies, metrics)
        door = Door(service, self.dispatcher, apologies, taps, metrics)
        sieve = Sieve(app.bot.id, app.bot.username, COMMANDS)
        self.source: Source = (
            Webhook(api, service, sieve, door, settings.webhook_url, settings.webhook_key)
            if settings.webhook_url
            else Poller(api, service, sieve, door)
        )
        service.listeners.append(lambda changes: metrics.moves.inc(changes.moves))
        metrics.sending.set_function(lambda: self.duty.sender is not None)
        metrics.unsent.set_function(lambda: s.lanes.unsent() if (s := self.duty.sender) else 0)

    async def run(self) -> None:
        """Work until cancelled. Parts stop in reverse order, so none loses its input."""
        service = self.service
        async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:

            def start(work: Coroutine[Any, Any, None]) -> None:
                stack.push_async_callback(_cancel, tasks.create_task(work))

            with explaining_failure(service.database.url):
                await self.source.begin()
                start(self.duty.run())
                stack.push_async_callback(self._finish)
                await self.dispatcher.recover()
            thinker = Thinker()
            stack.push_async_callback(thinker.close)
            start(ComputerLoop(service, thinker).run())
            start(ClockLoop(service, self.source.catch_up).run())
            start(prune_for_ever(service))
            start(publish_profile(self.api))
            if service.database.is_shared:
                start(self.dispatcher.adopt_orphans())
            await self._listen(stack)
            start(self.source.run())
            log.info("@%s is running. Add it to a group and send /durak.", self.api.bot.username)
            await asyncio.Future()

    async def _listen(self, stack: AsyncExitStack) -> None:
        settings, source = self.settings, self.source
        if settings.http_port is None:
            return
        path = unquote(urlsplit(settings.webhook_url or "").path) or "/"
        server = web.serving(
            settings.http_host,
            settings.http_port,
            lambda: health.problems(self.service, source, self.duty),
            self.metrics,
            self.service.database,
            {path: source.receive} if isinstance(source, Webhook) else {},
        )
        await stack.enter_async_context(server)

    async def _finish(self) -> None:
        await self.dispatcher.finish(FINISH_SECONDS)
        sending = [sender.finish(FINISH_SECONDS)] if (sender := self.duty.sender) else []
        await asyncio.gather(self.answers.finish(FINISH_SECONDS), *sending)


@asynccontextmanager
async def open_bot(
    settings: Settings, timing: Timing | None = None, rng: random.Random | None = None
) -> AsyncIterator[Bot]:
    """Migrate the database and reach Telegram. Raises HostError for what the host must mend."""
    token, metrics = settings.token, Metrics()
    timing = timing or Timing(
        settings.turn_seconds, settings.throw_in_seconds, settings.computer_delay_seconds
    )
    async with Database.open(settings.database_url.get_secret_value()) as database:
        transport = AiohttpRequest(settings.bot_api_url, metrics)
        application = build_application(token, settings.bot_api_url, transport)
        try:
            await connect(application)
            yield Bot(settings, Service(database, timing, rng=rng), application, metrics)
        finally:
            await application.shutdown()
            await transport.shutdown()


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
