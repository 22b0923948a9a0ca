"""A seat's mistakes in a finished game, judged only by what it could know at the time."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from durak_bot.computer.endgame import TooHard
from durak_bot.computer.master import network_knows
from durak_bot.rules import MoveKind, Record, Rules, view

from .estimates import likely_mistakes
from .mistakes import Choice, Mistake
from .proofs import Result, Solver, is_open

_MOST_POSITIONS = 150_000


def review(record: Record, seat: int, skipped: Collection[int] = ()) -> list[Mistake]:
    """The worst first; possibly none. The same record always gets the same review.

    `skipped` numbers the moves that somebody else made for the seat.
    Raises BadRecord unless the record is right, and ValueError for a seat it lacks.
    """
    record.replay()
    if seat not in range(record.players):
        raise ValueError(f"there is no seat {seat} in a game of {record.players}")
    choices = [choice for choice in choices_of(record, seat) if choice.number not in skipped]
    mistakes = list(_proved_mistakes([choice for choice in choices if is_open(choice.view)]))
    if judges_every_move(record.rules):
        mistakes += likely_mistakes([choice for choice in choices if not is_open(choice.view)])
    return sorted(mistakes, key=lambda m: (m.proved, m.cost, m.number), reverse=True)


def judges_every_move(rules: Rules) -> bool:
    """If not, a review finds only what can be proved in the ending."""
    return network_knows(rules)


def choices_of(record: Record, seat: int) -> Iterator[Choice]:
    """The moves at which the seat had a choice.

    An attack and an addition made before the defender answered are left out: together they are
    one play of several cards, and neither half can be judged alone.
    """
    steps = list(zip(record.positions(), record.moves, strict=False))
    additions = {
        number
        for number, (game, (mover, move)) in enumerate(steps, 1)
        if mover == seat and move.kind == MoveKind.ATTACK and game.defender_is_thinking
    }
    for number, (game, (mover, move)) in enumerate(steps, 1):
        if mover == seat and additions.isdisjoint((number, number + 1)):
            seen = view(game, seat)
            if len(seen.legal) > 1:
                yield Choice(number, seen, move)


def _proved_mistakes(choices: Sequence[Choice]) -> Iterator[Mistake]:
    """From the last move backwards, as far as the solver gets."""
    if not choices:
        return
    solver = Solver(choices[0].view, _MOST_POSITIONS)
    with suppress(TooHard):
        for number, seen, played in reversed(choices):
            result = solver.result(seen, played)
            if found := solver.improve(seen, result):
                better, best = found
                cost = (best - result) / Result.WIN
                yield Mistake(number, played, better, True, best.reason, cost)
