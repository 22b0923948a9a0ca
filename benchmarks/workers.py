"""Two workers on PostgreSQL behind a balancer. The one that sends is killed, again and again.

    python -m benchmarks.workers

Exits with 1 if a game does not end, an answered move is lost or a screen ends out of date.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
from pathlib import Path

from durak_bot.sandbox import Limits, Sandbox
from simulation.audit import Stored, logged_errors, violations
from simulation.crowd import Crowd
from simulation.harness import Postgres
from simulation.workers import play_and_kill, two_workers

from .chaos import print_play, print_violations

LATENCY_SECONDS = 0.05


async def run(options: argparse.Namespace, folder: Path, database_url: str) -> int:
    async with (
        Sandbox(
            limits=Limits.none(), latency=LATENCY_SECONDS, log_calls=False, keep_history=False
        ) as tg,
        two_workers(tg, folder, database_url) as pair,
    ):
        crowd = Crowd(tg, options.seed)
        gaps = await play_and_kill(crowd, pair, options.kills, options.at_once)
        stored = await Stored.once_settled(crowd, database_url)
    found = violations(crowd, stored) + logged_errors(pair.log)
    print_play(crowd, stored)
    print(f"kills       {len(gaps)}")
    print(
        f"sending resumed after {min(gaps):.2f} s at least, "
        f"{statistics.median(gaps):.2f} s at the median, {max(gaps):.2f} s at most"
    )
    print_violations(found)
    return 1 if found else 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--kills", type=int, default=10, help="default: %(default)s")
    parser.add_argument("--at-once", type=int, default=10, help="games; default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    options = parser.parse_args()
    if min(options.kills, options.at_once) < 1:
        parser.error("--kills and --at-once must be at least 1")
    with tempfile.TemporaryDirectory(prefix="durak-workers-") as folder, Postgres() as postgres:
        return asyncio.run(run(options, Path(folder), postgres.url))


if __name__ == "__main__":
    sys.exit(main())
