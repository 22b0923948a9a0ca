"""The private hand: all that a player needs to decide a move."""

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.rules import Card
from durak_bot.table.clock import Task
from durak_bot.table.phases import Status
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .. import buttons
from .board import tally_lines
from .content import Content, button, keyboard, paragraphs
from .hand_keys import HandKeys
from .names import title
from .narration import Narrator


def hand(words: Words, table: TableView, choosing: Card | None = None) -> Content:
    """`choosing` is a card with several uses, which awaits a second tap."""
    narrator = Narrator(words, table)
    game = narrator.game
    if game.seat is None:
        raise ValueError("a spectator has no hand")
    heading = f"<b>{escape(title(table))}</b>" if title(table) else ""
    seat = table.seats[game.seat]
    if seat.is_gone and not (table.is_private and table.status == Status.FINISHED):
        return Content(paragraphs([heading, words.html("hand-gone", why=seat.standing)]))
    if table.status != Status.PLAYING:
        return _last_hand(narrator, heading)

    is_away = seat.standing == Standing.AWAY
    story = [*narrator.news(), *narrator.stop_votes(), _prompt(narrator, is_away, choosing)]
    text = paragraphs(
        [heading, narrator.trump_line(), narrator.seats_line()], narrator.table_lines(), story
    )
    rows = HandKeys(words, table, game, choosing).rows(is_away)
    if not table.pictures:
        return Content(text, rows)
    return Content(text, rows, narrator.scene(), paragraphs([heading, *story]))


def _prompt(narrator: Narrator, is_away: bool, choosing: Card | None) -> str:
    words, table, game = narrator.words, narrator.table, narrator.game
    if is_away:
        return words.html("prompt-away", paused=yes_no(table.is_paused))
    if choosing and any(choosing in move.played for move in game.legal):
        return words.html("prompt-choose", card=choosing)
    if table.task == Task.LEAD:
        return words.html("prompt-lead", defender=narrator.names[game.defender])
    kinds = {move.kind for move in game.legal}
    if table.task == Task.DEFEND:
        if not kinds & {"beat", "transfer"}:
            return words.html("prompt-must-take")
        return words.html(
            "prompt-defend", count=len(game.unbeaten), transfer=yes_no("transfer" in kinds)
        )
    if table.task == Task.THROW_IN:
        key = "prompt-throw-in" if "attack" in kinds else "prompt-pass"
        return words.html(key, taking=yes_no(game.taking))
    extra = "prompt-out" if game.seat in game.out else "prompt-may-throw-in" if kinds else None
    return " ".join([narrator.waiting_line(), *([words.html(extra)] if extra else [])])


def _last_hand(narrator: Narrator, heading: str) -> Content:
    words, table, game = narrator.words, narrator.table, narrator.game
    if table.status == Status.CLOSED:
        again = [button(words.plain("new-game"), buttons.NewTable())] if table.is_private else []
        return Content(paragraphs([heading, narrator.verdict()]), keyboard(again))
    left = words.html("cards-left", cards=words.cards(game.hand)) if game.hand else ""
    story, verdict, tally = [heading, *narrator.news()], narrator.verdict(), tally_lines(narrator)
    text = paragraphs(story, [verdict, left], tally)
    rows = keyboard(
        [
            button(words.plain("rematch"), buttons.Rematch(table.id)),
            button(words.plain("game-record"), buttons.SendRecord(table.id)),
        ]
    )
    if not table.pictures:
        return Content(text, rows)
    # The picture shows the cards that are left, and a caption may have no room for them.
    return Content(text, rows, narrator.scene(), paragraphs(story, verdict, tally))
