"""A finished game, one bout a page, with all hands open."""

from collections.abc import Sequence
from dataclasses import replace

from durak_bot.language.words import Words
from durak_bot.rules import RecordedBout, View, view
from durak_bot.screens.picture import Scene
from durak_bot.table.deal import Event
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .. import buttons
from . import endings
from .content import Content, Row, button, fitting_caption, keyboard
from .narration import Narrator


def bout_page(
    words: Words, table: TableView, bouts: Sequence[RecordedBout], number: int
) -> Content:
    """Bouts count from 1."""
    # Whoever left was still there in the early bouts, so moves are told by seat and name alone.
    seats = tuple(replace(seat, standing=Standing.SEATED) for seat in table.seats)
    narrator = Narrator(words, replace(table, seats=seats, game=_as_onlooker(table)))
    bout = bouts[number - 1]
    events = filter(None, (Event.of(*step) for step in bout.steps))
    ending = [] if bout.end.taken else [words.html("replay-beaten")]
    if number == len(bouts):
        ending += ["", *endings.verdict(Narrator(words, table))]
    heading = words.html("replay-heading", number=number, count=len(bouts))
    text = fitting_caption([heading], [*map(narrator.event, events)], ["\n".join(ending)])
    scene = _scene(Narrator(words, table), bout)
    return Content(text, _keys(words, table.id, number, len(bouts)), scene, text)


def _as_onlooker(table: TableView) -> View | None:
    return table.game and replace(table.game, seat=None)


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
            button(words.plain("game-record"), buttons.SendRecord(table_id)),
            button(words.plain("close"), buttons.Dismiss()),
        ],
    )
