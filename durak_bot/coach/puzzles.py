"""The puzzles: endings of two players with open hands. `simulation/puzzles.py` makes them.

Each is a line of `puzzles.txt`: the trump card, the solver's hand, the other hand, and the first
moves that win. People's buttons and records name a puzzle by its line, so the file never changes.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from durak_bot.rules import Game, Move, Rules, full_deck, parse_card, parse_cards, parse_move

PUZZLES_FILE = Path(__file__).with_name("puzzles.txt")
# The day of the first, counted from 1970: Monday 2 November 2026. Mondays are the easiest.
_FIRST_DAY = 20_759
GRADES = 7


@dataclass(frozen=True, slots=True)
class Puzzle:
    number: int
    game: Game
    solutions: tuple[Move, ...]  # every first move that wins by force

    @property
    def grade(self) -> int:
        """From 1, for a Monday's."""
        return (self.number - 1) % GRADES + 1


def puzzle(number: int) -> Puzzle:
    """From 1, or ValueError. After the last, they begin again."""
    if number < 1:
        raise ValueError("puzzles are numbered from 1")
    return read_puzzle(number, _lines()[(number - 1) % len(_lines())])


def number_on(day: int) -> int:
    return max(1, day - _FIRST_DAY + 1)


def read_puzzle(number: int, line: str) -> Puzzle:
    trump, own, other, solutions = line.split("|")
    hands = frozenset(parse_cards(own)), frozenset(parse_cards(other))
    game = Game(
        rules=Rules(),
        trump_card=parse_card(trump),
        hands=hands,
        stock=(),
        attacker=0,
        defender=1,
        discard=frozenset(full_deck()).difference(*hands),
        shown=hands[0] | hands[1],
    )
    return Puzzle(number, game, tuple(map(parse_move, filter(None, solutions.split(",")))))


@cache
def _lines() -> list[str]:
    return PUZZLES_FILE.read_text(encoding="utf-8").splitlines()
