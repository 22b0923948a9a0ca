"""Wiring: the parts of a running bot, and the order in which they start and stop."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

from aiohttp.web import post

from .chat import features, health
from .chat.answers import Answers
from .chat.api import Api
from .chat.connecting import connected
from .chat.context import Setup
from .chat.directory import Directory
from .chat.intake.admission import Admission
from .chat.intake.dispatcher import Dispatcher
from .chat.intake.double_taps import DoubleTaps
from .chat.intake.inline_queries import InlineQueries
from .chat.intake.parsing import UpdateParser
from .chat.intake.polling import Poller
from .chat.intake.quick_refusals import QuickRefusals
from .chat.intake.source import Source
from .chat.intake.webhook import Webhook
from .chat.live_links import LiveLinks
from .chat.profile import publish_profile
from .chat.registry import COMMANDS, Listed
from .chat.runner import Runner
from .chat.sending.budgets import Rates
from .chat.sending.election import SenderElection
from .chat.sending.sender import Sender
from .chat.tuning import Tuning
from .computer.thinker import Thinker
from .config import Settings
from .host import overload, web
from .host.backups import DailyBackups
from .host.process import allow_open_files
from .host.startup import account_of, first_use, patiently
from .host.web import Metrics
from .live.limits import SocketLimits
from .live.lobby import BotAddress
from .live.server import LiveServer
from .live.site import Site
from .service import background
from .service.actions import Service
from .service.admin.access import Access
from .service.feed import Change, Gap
from .service.rate_limit import RateLimit
from .service.tickets import Tickets
from .service.timing import Timing
from .store import Database, identity, numbering

log = logging.getLogger(__name__)

# Each of handling, answering and sending may take this long at shutdown.
FINISH_SECONDS = 1.0
SPARE_FILES = 500


class Bot:
    """A bot that has reached Telegram and its database."""

    def __init__(self, settings: Settings, service: Service, api: Api, metrics: Metrics) -> None:
        self.settings, self.service, self.api, self.metrics = settings, service, api, metrics
        self._tuning = tuning = api.tuning
        features.declare_all()
        service.directory = Directory(api).membership
        rates = Rates(
            settings.limit_chat_per_second,
            settings.limit_group_per_minute,
            settings.limit_overall_per_second,
        )
        links = _live_links(settings, service, api)
        self.election = election = SenderElection(
            service.database, lambda: Sender(api, service, rates, metrics, links), tuning
        )
        self.live = self._live_server() if settings.live_url else None
        self.answers = Answers(api)
        refusals = QuickRefusals(self.answers, election)
        taps = RateLimit(tuning.taps_per_second, tuning.tap_burst)
        commands = RateLimit(tuning.commands_per_second, tuning.command_burst)
        owners = {name for name, c in COMMANDS.items() if c.listed == Listed.FOR_OWNER}
        parser = UpdateParser(api.bot.id, api.bot.username, COMMANDS.keys() - owners, owners)
        folder, url = settings.backup_dir, settings.database_url.get_secret_value()
        self.backups = DailyBackups(folder, url, api.bot.id, service, election) if folder else None
        setup = Setup(api.bot.username, bool(folder), settings.offered_live_url)
        self._runner = Runner(setup, service, self.answers, election, taps)
        self.dispatcher = Dispatcher(self._runner.run, service, parser, refusals, metrics, tuning)
        double_taps = DoubleTaps(settings.double_tap_guard, settings.token, service.clock)
        inline = InlineQueries(api, service, self.answers)
        admission = Admission(
            service, self.dispatcher, refusals, taps, commands, double_taps, metrics, inline.take
        )
        self.source: Source = (
            Webhook(api, service, parser, admission, settings.webhook_url, settings.webhook_key)
            if settings.webhook_url
            else Poller(api, service, parser, admission)
        )
        metrics.sending.set_function(lambda: election.sender is not None)
        metrics.unsent.set_function(lambda: s.unsent() if (s := election.sender) else 0)

    async def run(self) -> None:
        """Work until cancelled. Parts stop in reverse order, so none loses its input."""
        service = self.service
        async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:

            def start(work: Coroutine[Any, Any, None]) -> None:
                stack.push_async_callback(_cancel, tasks.create_task(work))

            stack.enter_context(service.feed.followed_by(self._count_moves))
            await first_use(service.database, self.source.begin, self._tuning.start_patience)
            start(self.election.run())
            stack.push_async_callback(self._finish)
            await first_use(service.database, self.dispatcher.recover, self._tuning.start_patience)
            stack.push_async_callback(service.thinker.close)
            start(background.run(service, self.source.catch_up, self._runner.jobs))
            start(publish_profile(self.api, service, self.settings.offered_live_url))
            if service.database.is_shared:
                start(self.dispatcher.adopt_orphans(self._tuning.orphan_age))
            if self.live:
                start(self.live.run())
            start(overload.watch(self._queues(), self.metrics.registry))
            if self.backups:
                start(self.backups.run())
            await self._listen(stack)
            start(self.source.run())
            log.info("@%s is running. Add it to a group and send /durak.", self.api.bot.username)
            await asyncio.Future()

    def _queues(self) -> dict[str, Callable[[], int]]:
        return {
            "updates": lambda: self.dispatcher.waiting,
            "pages": lambda: self.live.signing_in if self.live else 0,
        }

    def _live_server(self) -> LiveServer:
        limits = SocketLimits()
        # Sockets must never take the files that the database and Telegram need.
        limits.sockets = max(allow_open_files(limits.sockets + SPARE_FILES) - SPARE_FILES, 100)
        address = BotAddress(self.api.bot.username, bool(self.api.bot.bot.has_main_web_app))
        live = LiveServer(self.service, self.settings.token, address, limits)
        self.metrics.sockets.set_function(lambda: live.sockets)
        return live

    def _count_moves(self, news: Change | Gap) -> None:
        if isinstance(news, Change):
            self.metrics.moves.inc(news.moves)

    async def _listen(self, stack: AsyncExitStack) -> None:
        settings, source = self.settings, self.source
        if settings.http_port is None:
            return
        served = []
        if isinstance(source, Webhook):
            path = unquote(urlsplit(settings.webhook_url or "").path) or "/"
            served.append(post(path, source.receive))
        if self.live and settings.live_url:
            served += Site(settings.live_url).routes(self.live.serve)
        server = web.serving(
            settings,
            lambda: health.problems(self.service, source, self.election, self._tuning.stuck_after),
            self.metrics,
            self.service.database,
            served,
        )
        await stack.enter_async_context(server)
        if self.live:
            stack.callback(self.live.end_all)

    async def _finish(self) -> None:
        await self.dispatcher.finish(FINISH_SECONDS)
        sending = [sender.finish(FINISH_SECONDS)] if (sender := self.election.sender) else []
        await asyncio.gather(self.answers.finish(FINISH_SECONDS), *sending)


@asynccontextmanager
async def open_bot(
    settings: Settings,
    timing: Timing | None = None,
    rng: random.Random | None = None,
    *,
    clock: Callable[[], float] | None = None,
    tuning: Tuning | None = None,
    thinker: Thinker | None = None,
) -> AsyncIterator[Bot]:
    """Migrate the database and reach Telegram. Raises HostError for what the host must mend."""
    account, metrics, tuning = account_of(settings), Metrics(), tuning or Tuning()
    timing = timing or Timing(
        settings.turn_seconds, settings.throw_in_seconds, settings.computer_delay_seconds
    )
    access = Access(settings.owner_ids, settings.allowed_chats)
    url, patience = settings.database_url.get_secret_value(), tuning.start_patience
    async with AsyncExitStack() as stack:
        database = await patiently(lambda: stack.enter_async_context(Database.open(url)), patience)
        telegram = await stack.enter_async_context(connected(account, metrics, waits=True))
        bot = identity.Identity(telegram.id, telegram.username)
        await first_use(database, lambda: identity.claim(database, bot), patience)
        service = Service(database, timing, clock, rng, thinker, access, Tickets(settings.token))
        last_id = int(service.clock() * tuning.ids_a_second)
        await first_use(database, lambda: numbering.skip_to(database, last_id), patience)
        yield Bot(settings, service, Api(telegram, tuning), metrics)


def _live_links(settings: Settings, service: Service, api: Api) -> LiveLinks | None:
    if url := settings.offered_live_url:
        main_app_of = api.bot.username if api.bot.bot.has_main_web_app else None
        return LiveLinks(url, service.tickets, main_app_of)
    if settings.live_url:
        log.warning("Telegram opens only an https LIVE_URL, so hands have no Open table button.")
    return None


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
