"""A finished game, one bout a page, with all hands open."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from durak_bot.language.words import Words
from durak_bot.rules import RecordedBout
from durak_bot.screens import coaching, endings
from durak_bot.screens.narration import Narrator
from durak_bot.screens.picture import Scene
from durak_bot.table.view import TableView

from .. import buttons
from ..content import Content, Row, button, fitting_caption, keyboard


def bout_page(
    words: Words,
    table: TableView,
    bouts: Sequence[RecordedBout],
    number: int,
    unasked: Collection[int],
) -> Content:
    """Bouts count from 1. `unasked` numbers the moves that a clock or the computer made."""
    narrator, bout = Narrator(words, table), bouts[number - 1]
    verdict = endings.verdict(narrator) if number == len(bouts) else []
    heading = words.html("replay-heading", number=number, count=len(bouts))
    text = fitting_caption([heading], [coaching.bout_story(words, table, bout, unasked)], verdict)
    return Content(text, _keys(words, table.id, number, len(bouts)), _scene(narrator, bout), text)


def _scene(narrator: Narrator, bout: RecordedBout) -> Scene:
    seen, hands = coaching.laid_open(bout, narrator.game.seat)
    return replace(narrator.past_scene(seen, "open"), hands=hands)


def _keys(words: Words, table_id: int, number: int, count: int) -> tuple[Row, ...]:
    """The arrows go round, so that they are always there and always lead somewhere."""
    pages = {"⏮": 1, "◀️": (number - 2) % count + 1, "▶️": number % count + 1, "⏭": count}
    return keyboard(
        [button(label, buttons.ShowBout(table_id, page)) for label, page in pages.items()],
        [
            button(words.plain("review"), buttons.AskReview(table_id)),
            button(words.plain("game-record"), buttons.SendRecord(table_id)),
            button(words.plain("close"), buttons.Dismiss()),
        ],
    )
