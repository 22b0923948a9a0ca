"""Games between computer players on the real rules engine, and how they came out."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from math import sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean, quantiles
from time import process_time

from durak_bot.computer import choose_move
from durak_bot.computer.hard import hard_move, strong_move
from durak_bot.computer.master import master_move
from durak_bot.rules import (
    PASS,
    RULE_CHOICES,
    TAKE,
    TAKES_FOR_A_DRAW,
    Game,
    Misdeal,
    Move,
    MoveKind,
    Rules,
    View,
    apply,
    deal,
    full_deck,
    view,
)

Z_95 = NormalDist().inv_cdf(0.975)


def greedy(seen: View, rng: Random) -> Move:
    """Its cheapest single card, trumps last. It takes only when it cannot beat, and throws in no
    trumps while the stock lasts."""
    moves = [m for m in seen.legal if len(m.played) == 1 and m.kind != MoveKind.TRANSFER]
    if PASS in seen.legal and seen.stock_size:
        moves = [move for move in moves if move.played[0].suit != seen.trump]
    if not moves:
        return TAKE if seen.seat == seen.defender else PASS
    return min(moves, key=lambda move: move.played[0].cost(seen.trump))


PLAYERS: dict[str, Callable[..., Move]] = {
    "greedy": greedy,
    "easy": partial(choose_move, level="easy"),
    "normal": partial(choose_move, level="normal"),
    # Without the wall-clock backstop, so that a busy machine plays the same games as an idle one.
    "strong": partial(strong_move, is_late=lambda: False),
    "hard": partial(hard_move, is_late=lambda: False),
    "master": partial(master_move, is_late=lambda: False),
}


def load_master(checkout: Path) -> Callable[..., Move]:
    """The `master` of another version, on this version's rules engine."""
    package = checkout / "durak_bot" / "computer" / "__init__.py"
    spec = spec_from_file_location("other_computer", package)
    sys.modules[spec.name] = module_from_spec(spec)
    return partial(import_module(f"{spec.name}.master").master_move, is_late=lambda: False)


@dataclass
class Player:
    name: str
    seconds: list[float] = field(default_factory=list)  # of CPU, for each move that was a choice

    def choose(self, seen: View, rng: Random) -> Move:
        if len(seen.legal) == 1:
            return seen.legal[0]
        started = process_time()
        move = PLAYERS[self.name](seen, rng=rng)
        self.seconds.append(process_time() - started)
        return move

    def timing(self) -> str:
        if len(self.seconds) < 2:
            return f"{self.name}: too few choices to time"
        ms = [1000 * seconds for seconds in self.seconds]
        p99 = quantiles(ms, n=100, method="inclusive")[-1]
        return (
            f"{self.name}: CPU ms a choice: mean {fmean(ms):.2f}, 99th percentile {p99:.2f}, "
            f"most {max(ms):.2f} ({len(ms)} choices)"
        )


def shuffled_deal(players: int, rules: Rules, rng: Random) -> Game:
    while True:
        try:
            return deal(rng.sample(full_deck(rules.deck_size), rules.deck_size), players, rules)
        except Misdeal:
            continue


def random_table(rng: Random) -> tuple[int, Rules]:
    rules = Rules(**{name: rng.choice(values) for name, values in RULE_CHOICES.items()})
    return rng.choice([n for n in range(rules.max_players + 1) if rules.seats(n)]), rules


def play(game: Game, seats: Sequence[Player], rng: Random) -> Game:
    """The finished game. The engine raises IllegalMove if a player tries one."""
    while not game.is_over:
        seat = rng.choice(game.waiting_for)
        game = apply(game, seat, seats[seat].choose(view(game, seat), rng))
    return game


def share(counts: Sequence[tuple[int, int]]) -> str:
    """The share of hits, with its 95% Wilson interval, from the hits and tries of each deal.

    The games of one deal are not independent, so the number of tries is replaced by the number
    of independent ones that would give the variance seen between deals.
    """
    tries = sum(tried for _, tried in counts)
    if not tries:
        return "no games"
    rate = sum(hits for hits, _ in counts) / tries
    variance = sum((hits - rate * tried) ** 2 for hits, tried in counts) / tries**2
    effective = rate * (1 - rate) / variance if variance else len(counts)
    pull = Z_95**2 / effective
    middle = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return f"{rate:.1%} ({max(0, middle - margin):.1%} to {middle + margin:.1%}) of {tries}"


def match(names: Sequence[str], rules: Rules, games: int, seed: int) -> list[str]:
    """How the first player fares. In a team game, his partners are the third, fifth and seventh."""
    players = [Player(name) for name in names]
    count = len(players)
    fool, drawn, won = [], [], []
    for number in range(-(-games // count)):
        rng = Random(f"{seed} {number}")
        start = shuffled_deal(count, rules, rng)
        ends = [play(start, players[-seat:] + players[:-seat], rng) for seat in range(count)]
        losses = sum(seat in end.fools for seat, end in enumerate(ends))
        draws = sum(not end.fools for end in ends)
        fool.append((losses, count))
        drawn.append((draws, count))
        won.append((count - draws - losses, count - draws))
    return [
        f"{names[0]} against {', '.join(names[1:])}, with 95% intervals",
        f"is the fool: {share(fool)}",
        f"draws: {share(drawn)}",
        f"is not the fool in a decided game: {share(won)}",
        *(player.timing() for player in players[:2]),
    ]


def mixed(names: Sequence[str], games: int, seed: int) -> tuple[list[str], int]:
    """The report, and how many games went on until the rules called them a draw."""
    players = [Player(name) for name in names]
    endless = 0
    for number in range(games):
        rng = Random(f"{seed} {number}")
        count, rules = random_table(rng)
        end = play(shuffled_deal(count, rules, rng), rng.choices(players, k=count), rng)
        endless += end.takes_in_a_row >= TAKES_FOR_A_DRAW
    summary = f"{games} games, no illegal move; {endless} reached the {TAKES_FOR_A_DRAW}-bout draw"
    return [summary, *(player.timing() for player in players)], endless
