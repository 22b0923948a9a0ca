"""A finished game, one bout a page, with all hands open."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from durak_bot.language.words import Words
from durak_bot.rules import RecordedBout, view
from durak_bot.screens.picture import Scene
from durak_bot.table.deal import Event
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .. import buttons
from . import endings
from .content import Content, Row, button, fitting_caption, keyboard
from .narration import Narrator


def bout_page(
    words: Words,
    table: TableView,
    bouts: Sequence[RecordedBout],
    number: int,
    unasked: Collection[int],
) -> Content:
    """Bouts count from 1. `unasked` numbers the moves that a clock or the computer made."""
    narrator, bout = Narrator(words, table), bouts[number - 1]
    own, made_for = (_teller(words, table, how) for how in (Standing.SEATED, Standing.LEFT))
    story = [
        (made_for if step.number in unasked else own).event(event)
        for step in bout.steps
        if (event := Event.of(step.before, step.seat, step.move))
    ]
    story += [] if bout.end.taken else [words.html("replay-beaten")]
    verdict = endings.verdict(narrator) if number == len(bouts) else []
    heading = words.html("replay-heading", number=number, count=len(bouts))
    text = fitting_caption([heading], [" ".join(story)], verdict)
    return Content(text, _keys(words, table.id, number, len(bouts)), _scene(narrator, bout), text)


def _teller(words: Words, table: TableView, standing: Standing) -> Narrator:
    """It names every seat, as if all stood so: how they stood at the end is no guide."""
    seats = tuple(replace(seat, standing=standing) for seat in table.seats)
    as_onlooker = table.game and replace(table.game, seat=None)
    return Narrator(words, replace(table, seats=seats, game=as_onlooker))


def _scene(narrator: Narrator, bout: RecordedBout) -> Scene:
    start, last = bout.steps[0].before, bout.steps[-1]
    seen = replace(
        view(start, narrator.game.seat),
        table=bout.end.table,
        attacker=last.before.attacker,
        defender=bout.end.defender,
        taking=bout.end.taken,
    )
    hands = tuple(view(start, seat).hand for seat in range(start.players))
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
