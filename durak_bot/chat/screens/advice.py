"""The coach's words: a hint, and the pages of a review."""

from dataclasses import replace

from durak_bot.coach import Hint, Mistake, Reason, judges_every_move
from durak_bot.language.words import Words, yes_no
from durak_bot.rules import Card, Move, MoveKind, Record, View, view
from durak_bot.table.view import TableView

from .. import buttons
from .content import Button, Content, button, keyboard, paragraphs
from .narration import Narrator


def hint(words: Words, table: TableView, found: Hint) -> str:
    """Plain text, for the answer to a tap."""
    narrator = Narrator(words, table)
    move = _move(words, narrator.game, found.move)
    return words.plain("hint-text", move=move, reason=_reason(narrator, found.reason))


def review(
    words: Words, table: TableView, record: Record, mistakes: list[Mistake], place: int = 1
) -> Content:
    """One mistake a page, from 1."""
    narrator = Narrator(words, table)
    mistake = mistakes[place - 1]
    seen = view(list(record.positions())[mistake.number - 1], narrator.game.seat)
    proved = yes_no(mistake.proved)
    lines = [
        words.html("review-played", move=_move(words, seen, mistake.played, "move-made")),
        words.html(
            "review-better",
            move=_move(words, seen, mistake.better),
            reason=_reason(narrator, mistake.reason),
        ),
    ]
    heading = words.html(
        "review-heading", proved=proved, bout=seen.bout, number=place, count=len(mistakes)
    )
    text = paragraphs(heading, lines, words.html("review-basis", proved=proved))
    steps = [
        button(words.plain(key), buttons.ShowMistake(table.id, other))
        for key, other in (("back", place - 1), ("next", place + 1))
        if 1 <= other <= len(mistakes)
    ]
    scene = replace(
        narrator.past_scene(seen, "strip"),
        played=_cards(mistake.played),
        better=_cards(mistake.better),
    )
    rows = keyboard(steps, _ways_on(words, table.id, seen.bout))
    return Content(text, rows, scene, text)


def review_failed(words: Words, table_id: int) -> Content:
    again = button(words.plain("review"), buttons.AskReview(table_id))
    close = button(words.plain("close"), buttons.Dismiss())
    return Content(words.html("review-failed"), keyboard([again, close]))


def no_mistake(words: Words, table: TableView, has_moved: bool) -> Content:
    narrator = Narrator(words, table)
    game = narrator.game
    if not has_moved:
        case = "idle"
    elif not judges_every_move(game.rules):
        case = "ending"
    else:
        case = (
            "lost"
            if any(p == game.seat and not table.seats[p].is_gone for p in game.fools)
            else "safe"
        )
    text = words.html("review-none", case=case)
    return Content(text, keyboard(_ways_on(words, table.id, 1)), narrator.scene(), text)


def _ways_on(words: Words, table_id: int, bout: int) -> list[Button]:
    return [
        button(words.plain("replay"), buttons.ShowBout(table_id, bout)),
        button(words.plain("close"), buttons.Dismiss()),
    ]


def _cards(move: Move) -> tuple[Card, ...]:
    """Those of the mover's hand."""
    return move.played or move.cards


def _move(words: Words, seen: View, move: Move, key: str = "move") -> str:
    kind = "lead" if move.kind == MoveKind.ATTACK and not seen.table else move.kind
    return words.plain(
        key,
        kind=kind,
        cards=words.cards(_cards(move)),
        attack=words.cards(move.cards[:1]),
        taking=yes_no(seen.taking),
    )


def _reason(narrator: Narrator, reason: Reason) -> str:
    words, key = narrator.words, f"why-{reason.code.replace('_', '-')}"
    name = "" if reason.seat is None else narrator.names[reason.seat]
    return words.plain(key, cards=words.cards(reason.cards), name=name)
