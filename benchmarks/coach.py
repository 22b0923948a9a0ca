"""Check the coach's reviews of games that seat 0 lost.

    python benchmarks/coach.py verdicts --games 200 --players 4 --rules '{"teams": true}'
    python benchmarks/coach.py planted --games 60 --level master

`verdicts` reviews `normal` and `easy` after losses to `strong`. A second solver checks each proved
mistake, and a deeper judge checks likely ones, each drawn at random from a game of its own. The
judge needs a C compiler.
`planted` makes a level waste a high trump once in a game against itself, and counts how often
that move is named first.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count
from math import sqrt
from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time

from durak_bot.coach import Mistake, Why, review
from durak_bot.computer import SEARCHING_LEVELS
from durak_bot.computer.lookahead import network_for
from durak_bot.computer.memory import Memory
from durak_bot.computer.position import to_play
from durak_bot.rules import Game, Move, MoveKind, Rules, View, view
from durak_bot.rules.cards import QUEEN
from simulation.arena import Player, share
from simulation.minimax import DRAW, WIN, Minimax, TooLarge
from simulation.recording import record_game
from simulation.training.native import Weights, play_out

MINIMAX_POSITIONS = 5000
JUDGE_DEALS = 200  # at a time, until the cost is beyond doubt
MOST_JUDGE_DEALS = 3000
BEYOND_DOUBT = 3.5  # standard errors
LEAST_STOCK_FOR_A_BLUNDER = 8


def second_solver(game: Game, mistake: Mistake) -> str:
    solver = Minimax(0, MINIMAX_POSITIONS)
    try:
        played, better = solver.after(game, mistake.played), solver.after(game, mistake.better)
    except (TooLarge, RecursionError):
        return "too large"
    claimed = WIN if mistake.reason.code == Why.WINS_BY_FORCE else DRAW
    return "confirmed" if played < better == claimed else "refuted"


def deeper_judge(game: Game, mistake: Mistake, rng: Random) -> tuple[float, float]:
    """The cost and its standard error, on fresh deals that are played to the end."""
    memory = Memory(view(game, 0))
    plays = [to_play(move, game.trump) for move in (mistake.played, mistake.better)]
    weights, costs = Weights.of(network_for(memory.imagine())), []
    while True:
        for deal in (memory.sample(rng) for _ in range(JUDGE_DEALS)):
            played, better = (play_out(weights, deal, play) for play in plays)
            costs.append(played - better)
        cost, error = fmean(costs), stdev(costs) / sqrt(len(costs))
        if abs(cost) > BEYOND_DOUBT * error or len(costs) >= MOST_JUDGE_DEALS:
            return cost, error


def verdicts(games: int, seed: int, players: int, rules: Rules) -> tuple[list[str], bool]:
    """The report, and whether every proof held."""
    seconds, proofs, found, judged = [], Counter(), Counter(), []
    for number in count():
        if len(seconds) == games:
            break
        rng = Random(f"{seed} {number}")
        names = [("normal", "easy")[number % 2], *["strong"] * (players - 1)]
        record = record_game([Player(name).choose for name in names], rules, rng)
        if 0 not in record.fools:
            continue
        started = process_time()
        mistakes = review(record, 0)
        seconds.append(process_time() - started)
        positions = list(record.positions())
        proofs.update(second_solver(positions[m.number - 1], m) for m in mistakes if m.proved)
        found.update({"proved" if m.proved else "likely" for m in mistakes} or {"none"})
        likely = [mistake for mistake in mistakes if not mistake.proved]
        if likely:
            drawn = rng.choice(likely)
            judged.append((drawn.cost, *deeper_judge(positions[drawn.number - 1], drawn, rng)))
    report = [
        f"of {games} lost games, those with a mistake of each kind: {dict(found)}",
        f"proved mistakes, by the second solver: {dict(proofs)}",
        f"the judge agrees: {share([(cost > error, 1) for _, cost, error in judged])}",
        f"the judge reverses: {share([(cost < 0, 1) for _, cost, _ in judged])}",
        f"CPU seconds a review: mean {fmean(seconds):.2f}, most {max(seconds):.2f}, "
        f"95th percentile {quantiles(seconds, n=20, method='inclusive')[-1]:.2f}",
    ]
    if judged:
        claimed, true, _ = map(fmean, zip(*judged, strict=True))
        report.append(f"mean cost of a likely mistake: claimed {claimed:.3f}, judged {true:.3f}")
    return report, not proofs["refuted"]


class Blunderer:
    """Once, it spends a trump queen, king or ace where the level meant to play a plain card."""

    def __init__(self, level: str) -> None:
        self.blunder: Move | None = None
        self.bout = 0
        self._player = Player(level)

    def choose(self, seen: View, rng: Random) -> Move:
        move, best = self._player.choose(seen, rng), seen.hand[-1]
        is_plain = len(move.played) == 1 and move.played[0].suit != seen.trump
        if self.blunder or not is_plain or seen.stock_size < LEAST_STOCK_FOR_A_BLUNDER:
            return move
        waste = Move(move.kind, (move.cards[0], best) if move.kind == MoveKind.BEAT else (best,))
        if best.suit == seen.trump and best.rank >= QUEEN and waste in seen.legal:
            self.blunder, self.bout = waste, seen.bout
            return waste
        return move


def planted(level: str, games: int, seed: int) -> list[str]:
    named_first = []
    for number in count():
        if len(named_first) == games:
            break
        blunderer = Blunderer(level)
        seats = [blunderer.choose, Player(level).choose]
        record = record_game(seats, Rules(), Random(f"{seed} {number}"))
        if blunderer.blunder and record.fools == (0,):
            bouts = [game.bout for game in record.positions()]
            worst = [(m.played, bouts[m.number - 1]) for m in review(record, 0)[:1]]
            named_first.append((worst == [(blunderer.blunder, blunderer.bout)], 1))
    return [f"the planted blunder is named first: {share(named_first)}"]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=("verdicts", "planted"))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--level", choices=SEARCHING_LEVELS, default="master", help="for planted")
    parser.add_argument("--players", type=int, default=2, help="for verdicts")
    parser.add_argument("--rules", type=json.loads, default={}, help="for verdicts")
    options = parser.parse_args(arguments)
    if options.games < 2:
        parser.error("--games must be at least 2")
    if options.mode == "planted":
        report, is_sound = planted(options.level, options.games, options.seed), True
    else:
        rules = Rules.from_differences(options.rules)
        report, is_sound = verdicts(options.games, options.seed, options.players, rules)
    print(*report, sep="\n")
    return 0 if is_sound else 1


if __name__ == "__main__":
    sys.exit(main())
