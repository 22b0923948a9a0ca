"""How often ratings put three levels of computer player in their true order.

    python -m benchmarks.ratings easy normal hard --runs 200

Each run starts with new ratings and plays its own games, with the seats drawn for each.
"""

import argparse
from itertools import permutations
from random import Random
from statistics import fmean

from tqdm import tqdm

from durak_bot.rules import Rules, view
from durak_bot.table import flow, starting
from durak_bot.table.clock import Pace
from durak_bot.table.rating import Rating, lead_after, rated
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin
from durak_bot.table.verdict import Verdict, verdict
from simulation.arena import PLAYERS, Player, share


def play(seated: list[Player], rng: Random) -> Verdict:
    seats = [Seat(key, Person(key + 1, player.name)) for key, player in enumerate(seated)]
    table = starting.start(seats, Rules(), Pace.NORMAL, None, Origin.QUEUE, 0, rng)
    while table.is_open:
        position = table.game.waiting_for[0]
        move = seated[position].choose(view(table.game, position), rng)
        table = flow.play(table, position, move, 0, rng)
    return verdict(table)


def play_games(names: list[str], games: int, rng: Random) -> list[Verdict]:
    """Each in the order of `names`, however they sat."""
    played = []
    for _ in range(games):
        order = rng.sample(names, len(names))
        judged = play([Player(name) for name in order], rng)
        played.append(tuple(judged[order.index(name)] for name in names))
    return played


def numbers_after(games: list[Verdict], games_a_day: int) -> list[int]:
    ratings = [Rating()] * len(games[0])
    for number, judged in enumerate(games):
        if number % games_a_day == 0:
            leads = dict.fromkeys(permutations(range(len(judged)), 2), 0)
        ratings = list(rated(ratings, judged, Rules(), leads).values())
        leads = {(i, j): lead_after(lead, judged[i], judged[j]) for (i, j), lead in leads.items()}
    return [rating.number for rating in ratings]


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
        play_games(options.players, options.games, Random(f"{options.seed} {run}"))
        for run in tqdm(range(options.runs), disable=None)
    ]
    for games_a_day in (1, 5, options.games):
        rated_runs = [numbers_after(games, games_a_day) for games in runs]
        in_order = share([(low < middle < high, 1) for low, middle, high in rated_runs])
        means = ", ".join(f"{fmean(numbers):.0f}" for numbers in zip(*rated_runs, strict=True))
        print(f"{games_a_day} a day: in order {in_order}, at a mean of {means}")


if __name__ == "__main__":
    main()
