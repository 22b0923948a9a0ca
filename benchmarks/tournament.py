"""A whole tournament: what it posts, and whether each round is dealt and each game rated once.

    python -m benchmarks.tournament --limits
    python -m benchmarks.tournament --kills 30
    python -m benchmarks.tournament --kills 30 --workers 2

Two workers run on a PostgreSQL of their own, behind a webhook.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from simulation.harness import Postgres
from simulation.tournament import Options, run


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("people", "rounds", "deck", "kills", "seed"):
        default = getattr(Options, name)
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    parser.add_argument("--workers", type=int, choices=(1, 2), default=1)
    parser.add_argument("--limits", action="store_true", help="with Telegram's limits on")
    options, started = Options(**vars(parser.parse_args())), time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="durak-tournament-")))
        url = (
            stack.enter_context(Postgres()).url
            if options.workers == 2
            else f"sqlite:///{folder}/durak.db"
        )
        outcome = asyncio.run(run(options, folder, url))
    found = outcome.violations()
    print(f"games       {len(outcome.tables)}")
    print(f"posted      {outcome.posted} messages in the group")
    print(f"429s        {outcome.floods}")
    print(f"turns lost  {outcome.log.count('ran out of time')}")
    print(f"kills       {len(outcome.exit_codes)}")
    print(f"seconds     {time.monotonic() - started:.0f}")
    print(f"violations  {len(found)}", *found[:10], sep="\n  ")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
