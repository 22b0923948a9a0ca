"""Play the computer levels against each other, on the real rules engine.

    python benchmarks/arena.py match hard greedy greedy greedy --games 1000
    python benchmarks/arena.py mixed easy normal --games 2000

`match` plays each deal once for each rotation of the seats, since the first attacker has an edge.
`mixed` draws rules and seat counts at random, and fails on an illegal move or an endless game.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from durak_bot.rules import Rules
from simulation.arena import PLAYERS, load_master, match, mixed


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=("match", "mixed"))
    parser.add_argument("players", nargs="+", choices=[*PLAYERS, "other"])
    parser.add_argument("--other", type=Path, help="a checkout whose `master` plays as `other`")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", default="{}", help='for a match, such as {"transfer": true}')
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games must be at least 1")
    if "other" in options.players:
        if not (options.other and options.other.is_dir()):
            parser.error("`other` needs --other and a checkout")
        PLAYERS["other"] = load_master(options.other)
    if options.mode == "mixed":
        report, endless = mixed(options.players, options.games, options.seed)
        print(*report, sep="\n")
        return 1 if endless else 0
    try:
        rules = Rules.from_differences(dict(json.loads(options.rules)))
    except (ValueError, TypeError) as error:
        parser.error(f"--rules: {error}")
    if not rules.seats(len(options.players)):
        parser.error(f"these rules do not seat {len(options.players)}")
    print(*match(options.players, rules, options.games, options.seed), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
