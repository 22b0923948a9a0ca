"""The pages of a review."""

from dataclasses import replace

from durak_bot.coach import Mistake
from durak_bot.language.words import Words
from durak_bot.rules import Record, view
from durak_bot.screens import coaching
from durak_bot.screens.narration import Narrator
from durak_bot.table.view import TableView

from .. import buttons
from ..content import Button, Content, button, keyboard, paragraphs


def review(
    words: Words, table: TableView, record: Record, mistakes: list[Mistake], place: int = 1
) -> Content:
    """One mistake a page, from 1."""
    narrator = Narrator(words, table)
    mistake = mistakes[place - 1]
    seen = view(list(record.positions())[mistake.number - 1], narrator.game.seat)
    page = coaching.mistake_lines(narrator, seen, mistakes, place)
    text = paragraphs(page.heading, [page.played, page.better], page.basis)
    steps = [
        button(words.plain(key), buttons.ShowMistake(table.id, other))
        for key, other in (("back", place - 1), ("next", place + 1))
        if 1 <= other <= len(mistakes)
    ]
    scene = replace(
        narrator.past_scene(seen, "strip"),
        played=coaching.own_cards(mistake.played),
        better=coaching.own_cards(mistake.better),
    )
    rows = keyboard(steps, _ways_on(words, table.id, seen.bout))
    return Content(text, rows, scene, text)


def review_failed(words: Words, table_id: int) -> Content:
    again = button(words.plain("review"), buttons.AskReview(table_id))
    close = button(words.plain("close"), buttons.Dismiss())
    return Content(words.html("review-failed"), keyboard([again, close]))


def no_mistake(words: Words, table: TableView, has_moved: bool) -> Content:
    narrator = Narrator(words, table)
    text = coaching.no_mistake(narrator, has_moved)
    return Content(text, keyboard(_ways_on(words, table.id, 1)), narrator.scene(), text)


def _ways_on(words: Words, table_id: int, bout: int) -> list[Button]:
    return [
        button(words.plain("replay"), buttons.ShowBout(table_id, bout)),
        button(words.plain("close"), buttons.Dismiss()),
    ]
