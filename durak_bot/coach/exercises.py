"""A position to play against the coach: a puzzle, or a mistake to put right.

Nothing is kept between moves. An attempt is a short text, which a button or a page hands back.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

from durak_bot.computer.endgame import TooHard
from durak_bot.computer.memory import Memory
from durak_bot.rules import PASS, Game, Move, Record, View, apply, legal_moves, view

from .defence import Defence
from .proofs import Result, Solver
from .puzzles import Puzzle
from .reasons import Why
from .reviews import Mistake, likely_loss

UNTRIED = "1--"  # an attempt without a move, as text

_MOST_POSITIONS = 400_000
# A button has room for no more. Whoever keeps to the goal for so long has shown that they can.
_MOST_BITS = 112
# A move is as good as the advice if it costs no more than this, or if the cost is only noise.
_SLIGHT_LOSS, _MOST_NOISE = 0.005, 0.02


class TooLarge(ValueError):
    """The coach cannot work out what a move leads to, and so says nothing of it."""


@dataclass(frozen=True)
class Exercise:
    game: Game
    seat: int
    goal: Result | None  # without one, cards are hidden, and one move is judged by the odds
    mistake: Mistake | None = None

    @classmethod
    def of_puzzle(cls, puzzle: Puzzle) -> "Exercise":
        return cls(puzzle.game, puzzle.game.waiting_for[0], Result.WIN)

    @classmethod
    def of_mistake(cls, record: Record, seat: int, mistake: Mistake) -> "Exercise":
        goal = Result.WIN if mistake.reason.code == Why.WINS_BY_FORCE else Result.DRAW
        game = list(record.positions())[mistake.number - 1]
        return cls(game, seat, goal if mistake.proved else None, mistake)

    def mover(self, game: Game) -> int:
        return self.seat if self.seat in game.waiting_for else game.waiting_for[0]

    def is_players_turn(self, game: Game) -> bool:
        """Even a forced move waits for them, so that they see the table: all but a last pass."""
        is_formality = game.taking and legal_moves(game, self.seat) == [PASS]
        return self.seat in game.waiting_for and not is_formality


@dataclass(frozen=True)
class Attempt:
    exercise: Exercise
    moves: tuple[Move, ...] = ()  # of both sides
    slip: int | None = None  # the index of the first wrong one
    was_shown: bool = False  # the coach made one of the player's moves
    is_just_shown: bool = field(default=False, compare=False)  # the last one

    @classmethod
    def read(cls, exercise: Exercise, text: str) -> "Attempt":
        """Raises ValueError for text that `str` does not give."""
        number, slip, was_shown = text.split("-")
        line, game = int(number, 16), exercise.game
        moves: list[Move] = []
        if line.bit_length() > 2 * _MOST_BITS:
            raise ValueError("no attempt is so long")
        while line > 1:
            legal = [] if game.is_over else legal_moves(game, exercise.mover(game))
            line, index = divmod(line, max(2, len(legal)))
            if index >= len(legal) or (moves and exercise.goal is None):
                raise ValueError("there is no such move")
            moves.append(legal[index])
            game = apply(game, exercise.mover(game), legal[index])
        attempt = cls(exercise, tuple(moves), int(slip) if slip else None, was_shown == "s")
        stops = [len(moves), *([int(slip)] if slip else [])]
        if line < 1 or int(slip or -1) >= len(moves) or not all(map(attempt._may_stop_at, stops)):
            raise ValueError("no attempt stops there")
        return attempt

    def __str__(self) -> str:
        return f"{self._line:x}-{'' if self.slip is None else self.slip}-{'s' * self.was_shown}"

    @cached_property
    def games(self) -> list[Game]:
        """Before each move, and after the last."""
        games = [self.exercise.game]
        for move in self.moves:
            games.append(apply(games[-1], self.exercise.mover(games[-1]), move))
        return games

    @property
    def seen(self) -> View:
        """A move that is judged by the odds is not made: what it would draw is beside the point."""
        return view(self.games[0 if self.exercise.goal is None else -1], self.exercise.seat)

    @property
    def is_over(self) -> bool:
        if self.exercise.goal is None:
            return bool(self.moves)
        return self.games[-1].is_over or self._line.bit_length() > _MOST_BITS

    @property
    def is_solved(self) -> bool:
        return self.is_over and self.slip is None and not self.was_shown

    @property
    def legal(self) -> tuple[Move, ...]:
        return () if self.is_over else self.seen.legal

    @property
    def last_turn(self) -> int | None:
        """The index of the player's last move."""
        turns = (i for i in range(len(self.moves)) if self.exercise.is_players_turn(self.games[i]))
        return max(turns, default=0) if self.moves else None

    def rewound(self) -> "Attempt":
        """To just before the wrong move."""
        return replace(self, moves=self.moves[: self.slip], slip=None)

    def then(self, move: Move) -> "Attempt":
        return replace(self, moves=(*self.moves, move))

    @cached_property
    def _line(self) -> int:
        """Each move is a digit: its place among the legal ones. A 1 marks the end."""
        line = 1
        for game, move in reversed(list(zip(self.games, self.moves, strict=False))):
            legal = legal_moves(game, self.exercise.mover(game))
            line = line * max(2, len(legal)) + legal.index(move)
        return line

    def _may_stop_at(self, index: int) -> bool:
        game, exercise = self.games[index], self.exercise
        return exercise.goal is None or game.is_over or exercise.is_players_turn(game)


def play(attempt: Attempt, move: Move | None) -> Attempt:
    """One of `attempt.legal` and the answers to it, or with None the right move. It searches."""
    exercise = attempt.exercise
    if move is None:
        attempt = replace(attempt.rewound(), was_shown=True)
    attempt = replace(attempt, is_just_shown=move is None)
    if exercise.goal is None:
        assert exercise.mistake
        move = move or exercise.mistake.better
        is_right = _is_as_good(attempt.seen, move, exercise.mistake)
        return replace(attempt.then(move), slip=None if is_right else 0)
    try:
        return _play_open(attempt, move, exercise.goal)
    except TooHard:
        raise TooLarge from None


def _is_as_good(seen: View, move: Move, mistake: Mistake) -> bool:
    if move in (mistake.better, mistake.played):
        return move == mistake.better
    if (loss := likely_loss(seen, mistake.number, move, mistake.better)) is None:
        raise TooLarge
    return loss.mean <= _SLIGHT_LOSS or (loss.at_least <= 0 and loss.mean <= _MOST_NOISE)


def _play_open(attempt: Attempt, move: Move | None, goal: Result) -> Attempt:
    exercise, seen = attempt.exercise, attempt.seen
    solver = Solver(seen, _MOST_POSITIONS)
    move = move or _right_move(attempt, solver)
    if attempt.slip is None and solver.result(seen, move) < goal:
        attempt = replace(attempt, slip=len(attempt.moves))
    attempt, defence = attempt.then(move), Defence(solver.prover, exercise.seat)
    while not ((game := attempt.games[-1]).is_over or exercise.is_players_turn(game)):
        seen = view(game, exercise.mover(game))
        if len(seen.legal) == 1:
            attempt = attempt.then(seen.legal[0])
        else:
            memory = Memory(seen)
            attempt = attempt.then(memory.move_for(defence.answer(memory.imagine())))
    return attempt


def _right_move(attempt: Attempt, solver: Solver) -> Move:
    if attempt.exercise.mistake and not attempt.moves:
        return attempt.exercise.mistake.better
    if len(attempt.legal) == 1:
        return attempt.legal[0]
    if (found := solver.improve(attempt.seen, Result.LOSS)) is None:
        raise ValueError("this attempt had gone wrong already")
    return found[0]
