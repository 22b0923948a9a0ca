"""One chaos run: games while calls fail, players misbehave and the bot is killed."""

import asyncio
import random
import signal
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from durak_bot.sandbox import Limits, Sandbox

from .audit import Stored, logged_errors, violations
from .bursts import Bursts
from .crowd import CLOCK_SETTINGS, STALL_SECONDS, Crowd
from .harness import NO_LIMITS, ROOT, BotProcess, Postgres, free_port
from .relay import Relay

FAULT_SHARE = 0.1
# A little under the true figures, so that the kills are spent by the time the games are.
TAPS_PER_GAME, TAPS_PER_BRIEF_GAME = 45, 25
STARTUP_KILL_SHARE = 0.1
STARTUP_SECONDS = 2.0
LONGEST_LIFE_SECONDS = 30.0
SECONDS_BETWEEN_MISHAPS = (1.0, 12.0)


@dataclass(frozen=True)
class Options:
    games: int = 200
    kills: int = 100
    at_once: int = 25
    seed: int = 1
    brief: bool = False
    webhook: bool = False
    limits: bool = False
    chat_only: bool = False
    bursts: bool = False
    sabotage: str | None = None


@dataclass
class Killer:
    """Kills after a random number of taps, so that a slow machine sees the same run, slowly."""

    bot: BotProcess
    crowd: Crowd
    options: Options
    exit_codes: list[int] = field(default_factory=list)

    async def run(self) -> None:
        options, rng = self.options, random.Random(self.options.seed)
        taps = options.games * (TAPS_PER_BRIEF_GAME if options.brief else TAPS_PER_GAME)
        while len(self.exit_codes) < options.kills:
            if rng.random() < STARTUP_KILL_SHARE:
                await asyncio.sleep(rng.uniform(0, STARTUP_SECONDS))
            else:
                await self._until_up()
                count = rng.randint(1, max(1, 2 * taps // options.kills))
                await self.crowd.more_taps(count, LONGEST_LIFE_SECONDS)
                await asyncio.sleep(rng.uniform(0, 0.05))
            self.exit_codes.append(await self.bot.kill())
            await self.bot.start()

    async def _until_up(self) -> None:
        def fetches() -> int:
            return tg.counts.of("getUpdates") + tg.counts.of("getWebhookInfo")

        tg = self.crowd.tg
        before = fetches()
        with suppress(TimeoutError):
            await tg.until(lambda: fetches() > before, timeout=STALL_SECONDS)


@dataclass
class Outcome:
    crowd: Crowd
    stored: Stored
    exit_codes: list[int]
    log: str
    failed_calls: int
    bursts: Bursts
    mishaps: Counter[str] = field(default_factory=Counter)  # of the database

    def violations(self) -> list[str]:
        crashes = [code for code in self.exit_codes if code != -signal.SIGKILL]
        return [
            *violations(self.crowd, self.stored),
            *self.bursts.violations,
            *logged_errors(self.log, database_fails=bool(self.mishaps)),
            *(f"process: the bot ended by itself with code {code}" for code in crashes),
        ]


async def run(
    options: Options, folder: Path, database_url: str, shaky_server: Postgres | None = None
) -> Outcome:
    """With a `shaky_server`, which is the database's, that fails too."""
    limits, mishaps = Limits(hold_seconds=8) if options.limits else Limits.none(), Counter[str]()
    async with AsyncExitStack() as stack:
        tg = Sandbox(limits=limits, seed=options.seed, log_calls=False, keep_history=False)
        faults = (await stack.enter_async_context(tg)).faults.random(FAULT_SHARE)
        crowd = Crowd(tg, options.seed, options.brief, insists=shaky_server is not None)
        crowd.has_live_table = not options.chat_only
        relay = await stack.enter_async_context(Relay(database_url)) if shaky_server else None
        bot = _bot(tg, options, folder, relay.url if relay else database_url)
        killer = Killer(await stack.enter_async_context(bot), crowd, options)
        bursts = Bursts(tg, random.Random(options.seed), bot.settings.get("live_url"))

        def is_enough() -> bool:
            return len(crowd.companies) >= options.games and killing.done()

        async with asyncio.TaskGroup() as tasks:
            killing = tasks.create_task(killer.run())
            if options.bursts:
                tasks.create_task(bursts.run(is_enough))
            if relay and shaky_server:
                rng = random.Random(options.seed)
                tasks.create_task(_shake(relay, shaky_server, rng, mishaps, is_enough))
            await crowd.play(options.at_once, is_enough)
        stored = await Stored.once_settled(crowd, database_url)
        return Outcome(crowd, stored, killer.exit_codes, bot.log, faults.hits, bursts, mishaps)


async def _shake(
    relay: Relay,
    server: Postgres,
    rng: random.Random,
    mishaps: Counter[str],
    is_enough: Callable[[], bool],
) -> None:
    while not is_enough():
        await asyncio.sleep(rng.uniform(*SECONDS_BETWEEN_MISHAPS))
        (mishap,) = rng.choices(("lost replies", "stalls", "restarts"), (6, 1, 1))
        if mishap == "lost replies":
            relay.lose_reply_to_commit(lambda _transaction: True)
        elif mishap == "stalls":
            relay.silence()
        else:
            await asyncio.to_thread(server.stop, rng.choice(("fast", "immediate")))
            await asyncio.to_thread(server.start)
        mishaps[mishap] += 1


def _bot(tg: Sandbox, options: Options, folder: Path, database_url: str) -> BotProcess:
    settings = {"database_url": database_url, **CLOCK_SETTINGS}
    if not options.limits:
        # As in real use, a board merges several moves.
        settings |= NO_LIMITS | ({} if options.brief else {"limit_group_per_minute": 20})
    else:
        settings["double_tap_seconds"] = 0  # or it would skip most of these quick players' taps
    settings["http_port"] = port = free_port()
    if options.webhook:
        settings["webhook_url"] = f"http://127.0.0.1:{port}/updates"
    if not options.chat_only:
        settings["live_url"] = f"http://127.0.0.1:{port}/live"
    if options.sabotage:
        command = (sys.executable, "-m", "simulation.sabotage", options.sabotage)
        return BotProcess(tg, folder, command, pythonpath=ROOT, **settings)
    return BotProcess(tg, folder, **settings)
