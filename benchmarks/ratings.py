"""How often ratings put three levels of computer player in their true order.

    python -m benchmarks.ratings easy normal hard --runs 200

Each run starts with new ratings and plays its own games, with the seats drawn for each.
"""

import argparse
from random import Random

from tqdm import tqdm

from durak_bot.rules import Rules, view
from durak_bot.table import flow, starting
from durak_bot.table.clock import Pace
from durak_bot.table.placing import places
from durak_bot.table.rating import Rating, rated
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin
from simulation.arena import PLAYERS, Player, share


def play(seated: list[Player], rng: Random) -> dict[int, float]:
    seats = [Seat(key, Person(key + 1, player.name)) for key, player in enumerate(seated)]
    table = starting.start(seats, Rules(), Pace.NORMAL, None, Origin.QUEUE, 0, rng)
    while table.is_open:
        position = table.game.waiting_for[0]
        move = seated[position].choose(view(table.game, position), rng)
        table = flow.play(table, position, move, 0, rng)
    return places(table)


def numbers_after(names: list[str], games: int, rng: Random) -> list[int]:
    ratings = dict.fromkeys(names, Rating())
    for _ in range(games):
        order = rng.sample(names, len(names))
        before = {position: ratings[name] for position, name in enumerate(order)}
        placed = play([Player(name) for name in order], rng)
        after = rated(before, placed, [[position] for position in before])
        ratings |= {name: after[position] for position, name in enumerate(order)}
    return [ratings[name].number for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("players", nargs=3, choices=PLAYERS, help="the weakest first")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    runs = [
        numbers_after(options.players, options.games, Random(f"{options.seed} {run}"))
        for run in tqdm(range(options.runs), disable=None)
    ]
    print("in order:", share([(low < middle < high, 1) for low, middle, high in runs]))
    for name, numbers in zip(options.players, zip(*runs, strict=True), strict=True):
        print(f"{name}: mean {sum(numbers) / len(numbers):.0f}, {min(numbers)} to {max(numbers)}")


if __name__ == "__main__":
    main()
