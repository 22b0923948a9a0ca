"""The `easy` level: it plays low cards first, and makes a beginner's mistakes."""

from random import Random

from durak_bot.rules import PASS, TAKE, Move, MoveKind, View

# How often it makes each mistake when it has the chance.
_PLAYS_SECOND_CHEAPEST = 0.25
_OVERLOOKS_A_THROW_IN = 0.3
_THROWS_IN_A_TRUMP = 0.5


def easy_move(view: View, rng: Random) -> Move:
    """It plays one card at a time, and starts on a defence without checking that it can hold."""
    singles = sorted(
        (move for move in view.legal if len(move.played) == 1),
        key=lambda move: move.played[0].cost(view.trump),
    )
    if view.seat == view.defender:
        first = view.unbeaten[0]
        answers = [m for m in singles if m.kind == MoveKind.TRANSFER or m.cards[0] == first]
        return _cheap(answers, rng) if answers else TAKE
    if PASS not in view.legal:
        return _cheap(singles, rng)
    if not singles or rng.random() < _OVERLOOKS_A_THROW_IN:
        return PASS
    is_trump = singles[0].cards[0].suit == view.trump
    if is_trump and view.stock_size and rng.random() >= _THROWS_IN_A_TRUMP:
        return PASS
    return singles[0]


def _cheap(moves: list[Move], rng: Random) -> Move:
    return moves[1] if len(moves) > 1 and rng.random() < _PLAYS_SECOND_CHEAPEST else moves[0]
