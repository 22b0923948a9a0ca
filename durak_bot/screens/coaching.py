"""The coach's words: a hint, a mistake, and the story of a bout."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from durak_bot.coach import Hint, Mistake, Reason
from durak_bot.language.words import Words, yes_no
from durak_bot.rules import Card, Move, MoveKind, RecordedBout, View, view
from durak_bot.table.deal import Event
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .narration import Narrator


class MistakeLines(NamedTuple):
    heading: str
    played: str
    better: str
    basis: str


def hint(words: Words, table: TableView, found: Hint) -> str:
    """Plain text."""
    narrator = Narrator(words, table)
    move = move_text(words, narrator.game, found.move)
    return words.plain(
        "hint-text", move=move, reason=reason_text(words, narrator.names, found.reason)
    )


def mistake_lines(
    narrator: Narrator, seen: View, mistakes: Sequence[Mistake], place: int
) -> MistakeLines:
    """`place` counts from 1, and `seen` is what the player saw then."""
    words, mistake = narrator.words, mistakes[place - 1]
    proved = yes_no(mistake.proved)
    return MistakeLines(
        words.html(
            "review-heading", proved=proved, bout=seen.bout, number=place, count=len(mistakes)
        ),
        words.html("review-played", move=move_text(words, seen, mistake.played, "move-made")),
        words.html(
            "review-better",
            move=move_text(words, seen, mistake.better),
            reason=reason_text(words, narrator.names, mistake.reason),
        ),
        words.html("review-basis", proved=proved),
    )


def no_mistake(narrator: Narrator, has_moved: bool) -> str:
    game, seats = narrator.game, narrator.table.seats
    if not has_moved:
        case = "idle"
    elif any(fool == game.seat and not seats[fool].is_gone for fool in game.fools):
        case = "lost"
    else:
        case = "safe"
    return narrator.words.html("review-none", case=case)


def bout_story(words: Words, table: TableView, bout: RecordedBout, unasked: Collection[int]) -> str:
    """`unasked` numbers the moves that a clock or the computer made."""
    own, made_for = (_teller(words, table, how) for how in (Standing.SEATED, Standing.LEFT))
    story = [
        (made_for if step.number in unasked else own).event(event)
        for step in bout.steps
        if (event := Event.of(step.before, step.seat, step.move))
    ]
    is_beaten = bout.is_whole and not bout.end.taken
    return " ".join([*story, words.html("replay-beaten")] if is_beaten else story)


def laid_open(bout: RecordedBout, seat: int | None) -> tuple[View, tuple[tuple[Card, ...], ...]]:
    """The table as the bout ended, and every hand as it began."""
    start = bout.start
    seen = replace(
        view(start, seat),
        table=bout.end.table,
        attacker=bout.attacker,
        defender=bout.end.defender,
        taking=bout.end.taken,
    )
    return seen, tuple(view(start, each).hand for each in range(start.players))


def own_cards(move: Move) -> tuple[Card, ...]:
    """Those of the mover's hand."""
    return move.played or move.cards


def move_text(words: Words, seen: View, move: Move, key: str = "move") -> str:
    kind = "lead" if move.kind == MoveKind.ATTACK and not seen.table else move.kind
    return words.plain(
        key,
        kind=kind,
        cards=words.cards(own_cards(move)),
        attack=words.cards(move.cards[:1]),
        taking=yes_no(seen.taking),
    )


def reason_text(words: Words, names: Sequence[str], reason: Reason) -> str:
    key = f"why-{reason.code.replace('_', '-')}"
    name = "" if reason.seat is None else names[reason.seat]
    return words.plain(key, cards=words.cards(reason.cards), name=name)


def _teller(words: Words, table: TableView, standing: Standing) -> Narrator:
    """It names every seat, as if all stood so: how they stood at the end is no guide."""
    seats = tuple(replace(seat, standing=standing) for seat in table.seats)
    as_onlooker = table.game and replace(table.game, seat=None)
    return Narrator(words, replace(table, seats=seats, game=as_onlooker))
