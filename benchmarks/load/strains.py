"""Play while the bot is strained: by a crowd, by a long erasure, or by a slow disk."""

import asyncio
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from durak_bot.sandbox import Limits
from simulation.harness import NO_LIMITS

from .measuring import CHAT_LIMITS, durak, measure

CROWD = 20_000
PAST_GAMES = 30_000
SYNC_MS = 20


async def flood(seconds):
    """All limits on, 10 tables, while 20,000 strangers send /start or /durak."""
    async with durak(10, Limits()) as (crowd, bot):
        tg = crowd.tg
        await crowd.dealt()
        strangers = [tg.add_user("Stranger") for _ in range(CROWD)]

        async def arrive():
            for number, stranger in enumerate(strangers):
                stranger.say(stranger.chat, "/durak" if number % 10 == 0 else "/start")
                if number % 50 == 0:
                    await asyncio.sleep(50 * seconds / 2 / CROWD)

        arriving = asyncio.create_task(arrive())
        (await measure(crowd, bot, 3, 2 * seconds, warm_up=0)).report("Under a flood")
        await arriving
        print(f"  commands still unanswered {sum(not s.chat.last for s in strangers)}")


async def erasure(_seconds):
    """10 tables play while somebody with 30,000 past games is erased."""
    tables = 10
    async with durak(tables, CHAT_LIMITS, history=PAST_GAMES) as (crowd, bot):
        leaver = crowd.tg.add_user("Leaver", started=True)
        with closing(sqlite3.connect(bot.folder / "durak.db", timeout=30)) as db:
            _seat_in_every_past_game(db, crowd, leaver)
            leaver.say(leaver.chat, "/forgetme")
            question = await leaver.chat.until(lambda: leaver.chat.last, timeout=120)
            async with crowd.playing(1):
                await crowd.dealt()
                await asyncio.sleep(10)
                before, crowd.timings.answers = crowd.timings.answers, []
                started = time.monotonic()
                await leaver.tap(question, "Erase")
                while db.execute("SELECT 1 FROM seats WHERE person_id = ?", [leaver.id]).fetchone():
                    await asyncio.sleep(0.5)
    print(f"Erasing {PAST_GAMES} games took {time.monotonic() - started:.0f} s")
    for name, times in (("before", before), ("meanwhile", crowd.timings.answers)):
        p95 = statistics.quantiles(times, n=20)[-1]
        print(f"  {len(times)} taps {name}: answer p95 {p95:.3f} s, most {max(times):.3f} s")


def _seat_in_every_past_game(db, crowd, person):
    with db:
        for table in crowd.tables:
            ids = {"old": table.people[0].id, "new": person.id, "group": table.group.id}
            db.execute(
                "UPDATE tables SET state = replace(state, ':' || :old || ',', ':' || :new || ',') "
                "WHERE settled AND group_id = :group",
                ids,
            )
            db.execute(
                "UPDATE seats SET person_id = :new WHERE person_id = :old AND involvement = 'past'",
                ids,
            )
    seated = "SELECT count(*) FROM tables WHERE state LIKE '%:' || ? || ',%'"
    assert db.execute(seated, [person.id]).fetchone() == (PAST_GAMES,)
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def slow_disk(seconds):
    """50 tables move as fast as they can, with 20 ms added to each sync. Needs Linux and cc."""
    with tempfile.TemporaryDirectory() as folder:
        library, source = Path(folder, "slow_sync.so"), Path(__file__).with_name("slow_sync.c")
        options = ["-shared", "-fPIC", f"-DMILLISECONDS={SYNC_MS}"]
        subprocess.run(["cc", *options, "-o", library, source], check=True)
        for name, disk in (("This disk", {}), (f"{SYNC_MS} ms a sync", {"ld_preload": library})):
            async with durak(50, Limits.none(), **NO_LIMITS, **disk) as (crowd, bot):
                run = await measure(crowd, bot, 0, seconds / 2, warm_up=5)
            print(f"{name}: {run.timings.moves / run.seconds:.0f} moves a second")
