"""Game records: a deal and its moves, as one JSON object."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, TypeVar

from .bout import BoutEnd, apply, bout_end
from .cards import Card, format_cards, parse_cards
from .dealing import Misdeal, deal
from .game import Game
from .house import Rules
from .legality import IllegalMove
from .moves import Move, parse_move
from .shuffle import Shuffle

_T = TypeVar("_T")
_KIND_NAMES = {
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
    bool: "true or false",
}


class BadRecord(ValueError):
    """The record is malformed, or is not a legal game. The message says where."""


class Step(NamedTuple):
    number: int  # from 1
    before: Game
    seat: int
    move: Move


class RecordedBout(NamedTuple):
    start: Game
    steps: tuple[Step, ...]
    attacker: int  # at its end
    end: BoutEnd
    is_whole: bool = True  # or else the game broke off in it


@dataclass(frozen=True, slots=True)
class Record:
    players: int
    rules: Rules
    deck: tuple[Card, ...]
    moves: tuple[tuple[int, Move], ...]
    fools: tuple[int, ...]
    last_fool: int | None = None
    is_unfinished: bool = False  # it broke off, as when somebody gave up
    shuffle: Shuffle | None = None  # older games have none

    def to_json(self) -> dict[str, Any]:
        return {
            "players": self.players,
            "rules": self.rules.differences(),
            "deck": format_cards(self.deck),
            **({} if self.last_fool is None else {"last_fool": self.last_fool}),
            **({"shuffle": asdict(self.shuffle)} if self.shuffle else {}),
            "moves": [f"{seat} {move}" for seat, move in self.moves],
            "fools": list(self.fools),
            **({"unfinished": True} if self.is_unfinished else {}),
        }

    @classmethod
    def from_json(cls, data: object) -> "Record":
        """Raises BadRecord unless `data` has the form of a record. It checks no move."""
        fields = _expect(data, dict, "a record")
        last_fool = fields.get("last_fool")
        try:
            return cls(
                players=_expect(fields.get("players"), int, "'players'"),
                rules=Rules.from_differences(_expect(fields.get("rules", {}), dict, "'rules'")),
                deck=parse_cards(_expect(fields.get("deck"), str, "'deck'")),
                moves=tuple(
                    _read_move(number, text)
                    for number, text in enumerate(_expect(fields.get("moves"), list, "'moves'"), 1)
                ),
                fools=tuple(
                    _expect(seat, int, "each fool")
                    for seat in _expect(fields.get("fools"), list, "'fools'")
                ),
                last_fool=None if last_fool is None else _expect(last_fool, int, "'last_fool'"),
                is_unfinished=_expect(fields.get("unfinished", False), bool, "'unfinished'"),
                shuffle=_read_shuffle(fields["shuffle"]) if "shuffle" in fields else None,
            )
        except ValueError as error:
            raise BadRecord(str(error)) from None

    def positions(self) -> Iterator[Game]:
        """The deal, then the game after each move. Raises BadRecord at the first illegal step."""
        try:
            game = deal(self.deck, self.players, self.rules, self.last_fool)
        except (Misdeal, ValueError) as error:
            raise BadRecord(f"the deal: {error}") from None
        if self.shuffle and self.shuffle.deck(self.players, self.rules)[1] != self.deck:
            raise BadRecord("the deal: this deck does not follow from the secret and the cut")
        yield game
        for number, (seat, move) in enumerate(self.moves, 1):
            try:
                goes_on = self.is_unfinished or number < len(self.moves)
                game = _apply(game, seat, move, goes_on)
            except IllegalMove as error:
                reason = error.reason.replace("_", " ")
                raise BadRecord(f"move {number} ({seat} {move}) is illegal: {reason}") from None
            yield game

    def bouts(self) -> list[RecordedBout]:
        """Raises BadRecord at the first illegal step."""
        positions, bouts, steps = self.positions(), [], []
        start = game = next(positions)
        for number, ((seat, move), after) in enumerate(zip(self.moves, positions, strict=True), 1):
            steps.append(Step(number, game, seat, move))
            if end := bout_end(game, seat, move):
                bouts.append(RecordedBout(start, tuple(steps), game.attacker, end))
                start, steps = after, []
            game = after
        if steps or not bouts:
            end = BoutEnd(game.defender, game.taking, game.table)
            bouts.append(RecordedBout(start, tuple(steps), game.attacker, end, is_whole=False))
        return bouts

    def replay(self) -> Game:
        """The game at its end. Raises BadRecord unless every move and the result are right."""
        *_, game = self.positions()
        self.check_result(game)
        return game

    def check_result(self, game: Game) -> None:
        """Raises BadRecord unless `game`, the last of `positions`, ended as the record says."""
        if game.is_over == self.is_unfinished:
            state = "over, not unfinished," if game.is_over else "not over"
            raise BadRecord(f"the game is {state} after move {len(self.moves)}, the last one")
        if sorted(self.fools) != list(game.fools):
            raise BadRecord(
                f"the record names the fools {list(self.fools)}, "
                f"but after move {len(self.moves)} they are {list(game.fools)}"
            )


def _apply(game: Game, seat: int, move: Move, goes_on: bool) -> Game:
    """A game from before stalled takes were a draw may go on past their limit."""
    after = apply(game, seat, move)
    if goes_on and after.is_over and after.stock:
        return apply(replace(game, stalled_takes=game.stalled_takes - 1), seat, move)
    return after


def _expect(value: object, kind: type[_T], what: str) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise BadRecord(f"{what} must be {_KIND_NAMES[kind]}")
    return value


def _read_shuffle(data: object) -> Shuffle:
    fields = _expect(data, dict, "'shuffle'")
    secret, cut = (_expect(fields.get(name), str, f"'{name}'") for name in ("secret", "cut"))
    if not re.fullmatch("[0-9a-f]{64}", secret):
        raise ValueError("'secret' must be 64 lower-case hex digits")
    if not cut.isprintable():
        raise ValueError("'cut' must be printable text")
    return Shuffle(secret, cut)


def _read_move(number: int, text: object) -> tuple[int, Move]:
    seat, *words = _expect(text, str, f"move {number}").split() or [""]
    if not (seat.isdecimal() and len(seat) < 3):
        raise BadRecord(f"move {number} must start with a seat number")
    try:
        return int(seat), parse_move(" ".join(words))
    except ValueError as error:
        raise BadRecord(f"move {number}: {error}") from None
