"""One chaos run: games while calls fail, players misbehave and the bot is killed."""

import asyncio
import random
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from durak_bot.sandbox import Limits, Sandbox

from .audit import Stored, logged_errors, violations
from .crowd import CLOCK_SETTINGS, STALL_SECONDS, Crowd
from .harness import NO_LIMITS, ROOT, BotProcess, free_port

FAULT_SHARE = 0.1
# A little under the true figures, so that the kills are spent by the time the games are.
TAPS_PER_GAME, TAPS_PER_BRIEF_GAME = 65, 35
STARTUP_KILL_SHARE = 0.1
STARTUP_SECONDS = 2.0
LONGEST_LIFE_SECONDS = 30.0


@dataclass(frozen=True)
class Options:
    games: int = 200
    kills: int = 100
    at_once: int = 25
    seed: int = 1
    brief: bool = False
    webhook: bool = False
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

    def violations(self) -> list[str]:
        crashes = [code for code in self.exit_codes if code != -signal.SIGKILL]
        return [
            *violations(self.crowd, self.stored),
            *logged_errors(self.log),
            *(f"process: the bot ended by itself with code {code}" for code in crashes),
        ]


async def run(options: Options, folder: Path, database_url: str) -> Outcome:
    async with Sandbox(
        limits=Limits.none(), seed=options.seed, log_calls=False, keep_history=False
    ) as tg:
        faults = tg.faults.random(FAULT_SHARE)
        crowd = Crowd(tg, options.seed, options.brief)
        async with _bot(tg, options, folder, database_url) as bot:
            killer = Killer(bot, crowd, options)
            async with asyncio.TaskGroup() as tasks:
                killing = tasks.create_task(killer.run())
                await crowd.play(
                    options.at_once,
                    lambda: len(crowd.companies) >= options.games and killing.done(),
                )
            stored = await Stored.once_settled(crowd, database_url)
        return Outcome(crowd, stored, killer.exit_codes, bot.log, faults.hits)


def _bot(tg: Sandbox, options: Options, folder: Path, database_url: str) -> BotProcess:
    settings = {"database_url": database_url, **NO_LIMITS, **CLOCK_SETTINGS}
    if not options.brief:
        # As in real use, a board merges several moves.
        del settings["limit_group_per_minute"]
    if options.webhook:
        port = free_port()
        settings |= {"http_port": port, "webhook_url": f"http://127.0.0.1:{port}/updates"}
    if options.sabotage:
        command = (sys.executable, "-m", "simulation.sabotage", options.sabotage)
        return BotProcess(tg, folder, command, pythonpath=ROOT, **settings)
    return BotProcess(tg, folder, **settings)
