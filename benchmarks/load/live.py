"""Tables of live players."""

from contextlib import asynccontextmanager

from durak_bot.host.process import allow_open_files
from durak_bot.sandbox import Limits
from simulation.harness import Postgres, free_port
from simulation.workers import two_workers

from .crowd import SEATS
from .live_crowd import Side, addresses_of, measure_live
from .measuring import drop_updates, durak, pass_delay, stage, tables_wanted
from .seeding import seed_games


@asynccontextmanager
async def with_live_table(tables, **settings):
    """Gives the bot, the crowd, and for each table the address that each of its people opens."""
    url = f"http://127.0.0.1:{(port := free_port())}/live"
    allow_open_files(3 * tables * SEATS)
    async with durak(tables, Limits(), http_port=port, live_url=url, **settings) as (crowd, bot):
        await bot.is_running()
        yield bot, crowd, addresses_of(crowd, url)


async def live(seconds):
    """All limits on, 1,000 tables of live players, a move every 5 s."""
    async with with_live_table(tables_wanted.get() or 1000) as (bot, crowd, addresses):
        (run,) = await measure_live([Side([bot], crowd, addresses)], seconds)
    run.report("One worker")


async def workers(seconds):
    """The same with 500 tables on two workers and PostgreSQL: pages on both, and on each alone."""
    for title, shares in (("both", (0, 1)), ("the sender", (0,)), ("the other", (1,))):
        async with stage(tables_wanted.get() or 500, Limits()) as (crowd, folder):
            with Postgres() as server:
                await seed_games(server.url, crowd)
                await _on_two_workers(title, shares, crowd, folder, server.url, seconds)


async def _on_two_workers(title, shares, crowd, folder, database_url, seconds):
    allow_open_files(3 * len(crowd.tables) * SEATS)
    await drop_updates(crowd.tg)
    settings = {"live_url": "http://127.0.0.1/live", "computer_delay_seconds": pass_delay.get()}
    async with two_workers(crowd.tg, folder, database_url, settings) as pair:
        ports = await pair.sender_first()
        urls = [f"http://127.0.0.1:{ports[share]}/live" for share in shares]
        bots = [pair.by_port[port] for port in ports]
        (run,) = await measure_live([Side(bots, crowd, addresses_of(crowd, *urls))], seconds)
    run.report(f"Pages on {title}; the sender's CPU comes first")
