"""A puzzle, or a mistake that is tried again, in the shape of a table's frame."""

from collections.abc import Iterator
from dataclasses import replace

from durak_bot.language.words import Words, yes_no
from durak_bot.rules import Card, View, bout_end, view
from durak_bot.screens.practice import Tutor, hands
from durak_bot.table.practice import Practice, Way
from durak_bot.table.view import by_suit

from .frames import Json, bout_roles, cards, pairs, plain


def steps(words: Words, practice: Practice, has_moved: bool) -> list[Json]:
    """The tables that the page shows in turn. The last waits for the player."""
    tutor, attempt = Tutor(words, practice), practice.attempt
    first = attempt.last_turn if has_moved and tutor.is_open else None
    moves = range(len(attempt.moves) if first is None else first, len(attempt.moves))
    before = [step for index in moves for step in _after(tutor, index)]
    last = before.pop() if before else _table(tutor, _as_it_lies(tutor), hands(attempt.games[-1]))
    last |= {
        "moves": [str(move) for move in attempt.legal],
        "task": "practise" if attempt.legal else None,
        "prompt": plain(tutor.verdict()),
        "story": plain(" ".join((tutor.story(), tutor.prompt()))),
    }
    last["practice"] |= {
        "attempt": str(attempt),
        "keys": [_key(words, way) for way in practice.ways],
    }
    last["practice"]["solved"] = attempt.is_solved
    return [*before, last]


def _as_it_lies(tutor: Tutor) -> View:
    """A move that is judged by the odds is laid down, and nothing follows it."""
    attempt, seat = tutor.attempt, tutor.exercise.seat
    if tutor.is_open or not attempt.moves:
        return attempt.seen
    (game, after), (move,) = attempt.games, attempt.moves
    end, left = bout_end(game, seat, move), tuple(h.difference(move.played) for h in game.hands)
    return view(replace(game, hands=left, table=end.table if end else after.table), seat)


def _after(tutor: Tutor, index: int) -> Iterator[Json]:
    """A bout that the move ends first lies for a moment."""
    attempt, seat = tutor.attempt, tutor.exercise.seat
    game, move, after = attempt.games[index], attempt.moves[index], attempt.games[index + 1]
    told: Json = {"story": plain(tutor.deed(index))}
    if end := bout_end(game, tutor.exercise.mover(game), move):
        left = tuple(hand.difference(move.played) for hand in game.hands)
        lying = replace(game, hands=left, table=end.table, taking=end.taken)
        if move.played or end.taken != game.taking:
            yield _table(tutor, view(lying, seat), hands(lying)) | told
        told |= {"last": {"pairs": pairs(end.table), "taken": end.taken, "defender": end.defender}}
    yield _table(tutor, view(after, seat), hands(after)) | told


def _table(tutor: Tutor, seen: View, held: tuple[tuple[Card, ...], ...]) -> Json:
    words, practice = tutor.words, tutor.practice
    roles = ({} if seen.is_over else bout_roles(seen)) | dict.fromkeys(seen.out, "out")
    others = (card for seat, hand in enumerate(held) if seat != seen.seat for card in hand)
    seats = [
        {
            "key": seat,
            "name": name,
            "cards": seen.hand_sizes[seat],
            "role": roles.get(seat),
            "side": seen.rules.side(seat) if seen.rules.teams else None,
            "computer": seat != seen.seat,
        }
        for seat, name in enumerate(tutor.names)
    ]
    return {
        "title": plain(tutor.title()),
        "you": seen.seat,
        "seats": seats,
        "trump": str(seen.trump_card),
        "stock": seen.stock_size,
        "discard": len(seen.discard),
        "bout": seen.bout,
        "defender": seen.defender,
        "pairs": pairs(seen.table),
        "authors": [seen.attacker] * len(seen.table),
        "hand": cards(by_suit(seen) if practice.person.by_suit else seen.hand),
        "take": words.plain("take", count=len(seen.table_cards)),
        "pass": words.plain("pass", taking=yes_no(seen.taking)),
        "practice": {
            "subject": practice.subject,
            "open": cards(others) if tutor.is_open else None,
            "unfit": words.plain("practice-unfit"),
            "review": practice.table and practice.table.id,
            "keys": [],
        },
    }


def _key(words: Words, way: Way) -> Json:
    request = {"subject": way.subject, "attempt": way.attempt, "show": way.name == "show-me"}
    return {"name": way.name, "label": words.plain(way.name), "request": request}
