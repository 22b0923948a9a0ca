"""Games through the sandbox while calls fail, players misbehave and the bot is killed.

    python -m benchmarks.chaos

The seed fixes the tables and every die that the players, the faults and the killer throw. The
deals and the timing differ from run to run. Exits with 1 if any promise was broken.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from simulation.audit import Stored
from simulation.chaos import Options, run
from simulation.crowd import UNSURE, Crowd
from simulation.harness import Postgres
from simulation.sabotage import SABOTAGES

SHOWN_OF_A_KIND = 5


def print_play(crowd: Crowd, stored: Stored) -> None:
    statuses = Counter(str(table.status) for table in stored.tables.values())
    kinds = Counter(sent.kind for sent in crowd.taps)
    played = sum(sent.is_answered_as_played for sent in crowd.taps)
    print(f"games       {len(crowd.companies)} begun: {_counts(statuses)}")
    print(f"taps        {len(crowd.taps)}: {_counts(kinds)}")
    print(f"moves       {sum(map(len, stored.logs.values()))} logged, {played} answered as played")
    if moves := crowd.live_moves:
        kinds, made = Counter(m.kind for m in moves), sum("done" in m.answers for m in moves)
        print(f"live moves  {len(moves)}: {_counts(kinds)}; {made} answered as played")


def print_violations(found: list[str]) -> None:
    kinds = Counter(line.partition(":")[0] for line in found)
    print(f"violations  {len(found)}{f': {_counts(kinds)}' if found else ''}")
    for kind in kinds:
        for line in [line for line in found if line.startswith(kind)][:SHOWN_OF_A_KIND]:
            print(f"  {line}")


def _counts(counter: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counter.most_common())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("games", "kills", "at_once", "seed"):
        default = getattr(Options, name)
        flag = f"--{name.replace('_', '-')}"
        parser.add_argument(flag, type=int, default=default, help=f"default: {default}")
    parser.add_argument("--brief", action="store_true", help="only games with 24 cards")
    parser.add_argument("--chat-only", action="store_true", help="with no live table")
    parser.add_argument("--webhook", action="store_true", help="in place of polling")
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--limits", action="store_true", help="with Telegram's limits on")
    parser.add_argument(
        "--shaky", action="store_true", help="on a PostgreSQL that stalls, drops and restarts"
    )
    parser.add_argument("--sabotage", choices=SABOTAGES, help="take a guarantee away")
    parser.add_argument("--keep", type=Path, help="a new folder for the log and the SQLite file")
    return parser


def main() -> int:
    arguments = vars(_parser().parse_args())
    started = time.monotonic()
    with ExitStack() as stack:
        if folder := arguments.pop("keep"):
            folder.mkdir()
        else:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="durak-chaos-")))
        database_url = f"sqlite:///{folder.resolve()}/durak.db"
        is_shaky, shaky_server = arguments.pop("shaky"), None
        if arguments.pop("postgres") or is_shaky:
            server = stack.enter_context(Postgres())
            database_url, shaky_server = server.url, server if is_shaky else None
        # A failing database may refuse a crowd, and Telegram's limits would starve the games.
        arguments["bursts"] = not (is_shaky or arguments["limits"] or arguments["sabotage"])
        outcome = asyncio.run(run(Options(**arguments), folder, database_url, shaky_server))
    found = outcome.violations()
    print_play(outcome.crowd, outcome.stored)
    print(f"API calls   {outcome.crowd.tg.counts.of()}, of which {outcome.failed_calls} spoilt")
    if outcome.mishaps:
        answers = [sent.tap.answer.text for sent in outcome.crowd.taps if sent.tap.answer]
        refused = sum("save that" in text for text in answers)
        print(f"database    {_counts(outcome.mishaps)}")
        print(f"answers     {refused} try again, {answers.count(UNSURE)} cannot tell")
    print(f"bursts      {outcome.bursts.count}")
    print(f"kills       {len(outcome.exit_codes)}")
    print(f"seconds     {time.monotonic() - started:.0f}")
    print_violations(found)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
