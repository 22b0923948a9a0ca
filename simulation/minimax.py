"""A second exact solver, to check the first: plain minimax over the rules engine's legal moves."""

from dataclasses import replace

from durak_bot.rules import Game, Move, apply, legal_moves

LOSS, DRAW, WIN = -1, 0, 1


class TooLarge(Exception):
    """The ending has more positions than the solver may look at."""


class Minimax:
    """Results for `seat`, in a game with two players left."""

    def __init__(self, seat: int, positions: int) -> None:
        self._seat = seat
        self._positions_left = positions
        self._results: dict[Game, int] = {}

    def after(self, game: Game, move: Move) -> int:
        return self._result(apply(game, self._seat, move))

    def _result(self, game: Game) -> int:
        if game.is_over:
            return (LOSS if self._seat in game.fools else WIN) if game.fools else DRAW
        game = replace(game, bout=1, shown=frozenset())  # neither bears on the result
        if game not in self._results:
            self._positions_left -= 1
            if self._positions_left < 0:
                raise TooLarge
            (mover,) = game.waiting_for
            best, result = (max, LOSS) if mover == self._seat else (min, WIN)
            for move in legal_moves(game, mover):
                result = best(result, self._result(apply(game, mover, move)))
                if result == best(LOSS, WIN):
                    break
            self._results[game] = result
        return self._results[game]
