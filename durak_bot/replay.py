"""`durak-bot replay`: check a file of game records, and tell each game bout by bout."""

import io
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from durak_bot.coach import Why, review
from durak_bot.rules import (
    BadRecord,
    Game,
    Move,
    MoveKind,
    Record,
    bout_end,
    epaulettes,
    format_cards,
)

MAX_MEBIBYTES = 4
MAX_NESTING = 16
MAX_FAULTS = 20
_MAX_LINE = 400

# Files that were joined end to end have a byte-order mark between records.
_VALUE_START = re.compile(r"[^\s\ufeff]")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')

REASON_TEXTS = {
    Why.ONLY_MOVE: "There is no other move",
    Why.WINS_BY_FORCE: "It wins by force",
    Why.DRAWS_BY_FORCE: "It forces a draw",
    Why.LAST_CARDS: "It empties the hand",
    Why.CANNOT_BEAT: "The hand cannot cover {cards}",
    Why.KEEPS_TRUMPS: "It saves trumps: {cards}",
    Why.KEEPS_CARDS: "It keeps {cards}",
    Why.KEEPS_A_SET: "It keeps {cards} together",
    Why.HARDER_TO_BEAT: "It is harder for seat {seat} to beat than {cards}",
    Why.MORE_TO_BEAT: "Seat {seat} has to beat {cards} too, or take",
    Why.FEWER_TO_THROW_IN: "Fewer cards are left to throw in on it than on {cards}",
    Why.UNBEATABLE: "Seat {seat} cannot beat {cards}",
    Why.ONLY_A_TRUMP_BEATS: "Seat {seat} can beat {cards} only by trumping",
    Why.MORE_OF_THE_RANK: "It leaves {cards} to throw in",
    Why.DEFENDER_IS_TAKING: "Seat {seat} has to pick up {cards} too",
    Why.NO_NEW_RANK: "It puts no new rank on the table",
    Why.AVOIDS_KNOWN_CARDS: "It does not let seat {seat} throw in {cards}",
    Why.PASSES_THE_ATTACK_ON: "Seat {seat} has to defend instead",
    Why.BEATS_ALL: "Everything can be beaten, where taking picks up {cards}",
    Why.CHEAPEST_CARD: "No cheaper card will do",
    Why.LOSES_BY_FORCE: "Against best play, every move loses",
    Why.NOTHING_BETTER: "No other move looks better",
    Why.SHEDS_CARDS: "It gets rid of {cards}",
}


class _Unreadable(Exception):
    """The file, or the rest of it, cannot be read as JSON."""


def replay_file(path: Path, out: TextIO, err: TextIO, review_seat: int | None = None) -> int:
    """Print the games to `out` and any faults to `err`. Returns the exit code, 0 or 1.

    With `review_seat`, each game is followed by a review of that seat's play.
    """
    if isinstance(err, io.TextIOWrapper):
        err.reconfigure(errors="backslashreplace")  # Faults quote the file, in any alphabet.
    try:
        code = _check_games(path, out, err, review_seat)
        out.flush()
    except BrokenPipeError:
        # The reader has gone, as with `| head`. What is still buffered must not fail at exit.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), out.fileno())
        return 1
    return code


def _check_games(path: Path, out: TextIO, err: TextIO, review_seat: int | None) -> int:
    games = faults = 0
    try:
        for games, (line, data) in enumerate(_json_values(_read_text(path)), 1):
            try:
                for sentence in _tell_game(games, Record.from_json(data), review_seat):
                    _say(out, sentence)
            except BadRecord as fault:
                out.flush()
                _say(err, f"{path.name}: game {games} (line {line}): {fault}")
                faults += 1
            if faults == MAX_FAULTS:
                _say(err, f"{path.name}: stopped after {MAX_FAULTS} faulty games")
                return 1
    except _Unreadable as fault:
        out.flush()
        _say(err, f"{path}: {fault}")
        return 1
    _say(out, f"Games checked: {games}. Faulty: {faults}.")
    return 1 if faults else 0


def _say(stream: TextIO, line: str) -> None:
    """Print one short line with no control character, whatever the file put in it."""
    if len(line) > _MAX_LINE:
        line = f"{line[: _MAX_LINE // 2]}...{line[-_MAX_LINE // 2 :]}"
    if not line.isprintable():
        line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
    print(line, file=stream)


def _read_text(path: Path) -> str:
    limit = MAX_MEBIBYTES * 2**20
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise _Unreadable(f"cannot read the file: {error.strerror}") from None
    if len(raw) > limit:
        raise _Unreadable(f"the file is larger than {MAX_MEBIBYTES} MiB; split it")
    try:
        text = io.TextIOWrapper(io.BytesIO(raw), json.detect_encoding(raw)).read()
    except UnicodeDecodeError:
        raise _Unreadable("the file is not UTF-8 or UTF-16 text; a record is JSON") from None
    if not _VALUE_START.search(text):
        raise _Unreadable("the file is empty")
    _check_nesting(text)
    return text


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth = max(0, depth - 1)
        if depth > MAX_NESTING:
            raise _Unreadable(f"brackets are nested more than {MAX_NESTING} deep")


def _json_values(text: str) -> Iterator[tuple[int, object]]:
    """Each JSON value in the text, with the line that it starts on."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_int=_short_int)
    game, line, start, end = 0, 1, 0, 0
    while found := _VALUE_START.search(text, end):
        previous, start = start, found.start()
        game, line = game + 1, line + text.count("\n", previous, start)
        try:
            value, end = decoder.raw_decode(text, start)
        except ValueError as error:
            raise _Unreadable(f"game {game} (line {line}) is not valid JSON: {error}") from None
        yield line, value


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"{name[:30]!r} is given twice")
        fields[name] = value
    return fields


def _short_int(digits: str) -> int:
    if len(digits) > 30:
        raise ValueError("a number is too long")
    return int(digits)


def _tell_game(number: int, record: Record, review_seat: int | None) -> Iterator[str]:
    """Raises BadRecord at a fault, having told the game up to there."""
    house = ", ".join(f"{name}={value}" for name, value in record.rules.differences().items())
    positions = record.positions()
    game = next(positions)
    yield f"Game {number}: {game.players} players, {house or 'classic rules'}"
    yield f"Trump: {game.trump.name.lower()} ({game.trump_card})"
    if record.shuffle:
        yield f"Seal: {record.shuffle.seal}. The deck follows from its secret and the cut."
    else:
        yield "Seal: none, so the shuffle cannot be checked."
    for count, (after, (seat, move)) in enumerate(zip(positions, record.moves, strict=True), 1):
        if not game.table:
            yield from _tell_bout_start(game)
        yield f"  {count:>4}. seat {seat} {_describe(game, move)}"
        if not after.table:
            yield from _tell_bout_end(game, after)
        if after.is_over and (end := bout_end(game, seat, move)):
            yield from _tell_epaulettes(epaulettes(after, end))
        game = after
    record.check_result(game)
    yield ""
    yield f"Result of game {number}: {_result(game)}"
    yield ""
    if review_seat is not None:
        yield from _tell_review(record, review_seat)
        yield ""


def _tell_review(record: Record, seat: int) -> Iterator[str]:
    if seat not in range(record.players):
        raise BadRecord(f"there is no seat {seat} to review")
    mistakes, positions = review(record, seat), list(record.positions())
    yield f"Review of seat {seat}:"
    if not mistakes:
        yield "  No single move lost this one." if seat in record.fools else "  No mistake found."
    for mistake in mistakes:
        game, reason = positions[mistake.number - 1], mistake.reason
        kind = "a proved mistake" if mistake.proved else "a likely mistake"
        why = REASON_TEXTS[reason.code].format(cards=format_cards(reason.cards), seat=reason.seat)
        yield f"  Move {mistake.number}, in bout {game.bout}, is {kind}: {mistake.played}"
        yield f"    Better: {mistake.better}. {why}."


def _tell_bout_start(game: Game) -> Iterator[str]:
    yield ""
    yield (
        f"Bout {game.bout}: seat {game.attacker} attacks seat {game.defender}, "
        f"{len(game.stock)} in the stock"
    )
    for seat, hand in enumerate(game.hands):
        if hand:
            cards = sorted(hand, key=lambda card: card.cost(game.trump))
            yield f"  seat {seat} holds {format_cards(cards)}"


def _describe(game: Game, move: Move) -> str:
    cards = format_cards(move.cards)
    match move.kind:
        case MoveKind.ATTACK:
            return f"throws in {cards}" if game.table else f"leads {cards}"
        case MoveKind.BEAT:
            return f"beats {move.cards[0]} with {move.cards[1]}"
        case MoveKind.TRANSFER:
            return f"transfers to seat {game.next_opponent(game.defender)} with {cards}"
        case MoveKind.SHOW:
            return f"transfers to seat {game.next_opponent(game.defender)} by showing {cards}"
        case MoveKind.TAKE:
            return "takes"
        case MoveKind.PASS:
            return "passes"


def _tell_bout_end(before: Game, after: Game) -> Iterator[str]:
    if after.discard == before.discard:
        yield f"  Seat {before.defender} picks up the table."
    else:
        yield "  Beaten off."
    for seat in sorted(after.out - before.out):
        yield f"  Seat {seat} is out."


def _tell_epaulettes(worn: dict[int, int]) -> Iterator[str]:
    for seat, count in worn.items():
        if count:
            yield f"  Seat {seat} wears {'an epaulette' if count == 1 else 'two epaulettes'}."


def _result(game: Game) -> str:
    if not game.is_over:
        return "it was not played to the end."
    if not game.fools:
        return "a draw."
    if len(game.fools) == 1:
        return f"seat {game.fools[0]} is the fool."
    *others, last = map(str, game.fools)
    return f"seats {', '.join(others)} and {last} are the fools."
