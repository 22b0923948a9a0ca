"""Finding an opponent: the question, the wait, and a rematch with a stranger."""

from durak_bot.language.words import Words, yes_no
from durak_bot.screens.rule_names import terms
from durak_bot.service.seating import pairing
from durak_bot.table.kinds import Search
from durak_bot.table.phases import Status
from durak_bot.table.requests import Leave, PlayAlone, PlayComputer, Seek
from durak_bot.table.view import TableView

from ..content import Button, Content, button, keyboard, paragraphs
from ..context import Context
from ..registry import on_request, on_tap
from .common import dismiss


def opener(words: Words) -> Button:
    return button(words.plain("find-opponent"), find_opponent())


def which_game(words: Words) -> Content:
    games = [
        button(words.plain("seek-classic"), Seek("classic"), style="primary"),
        button(words.plain("seek-transfer"), Seek("transfer"), style="primary"),
    ]
    either = button(words.plain("seek-either"), Seek("either"))
    cancel = button(words.plain("cancel"), dismiss())
    return Content(words.html("seek-question"), keyboard(games, [either, cancel]))


def waiting(words: Words, table: TableView) -> Content:
    """A table among strangers that has not been dealt."""
    is_search = isinstance(table.kind, Search)
    if table.status != Status.LOBBY:
        why = table.closure or "stopped"
        text = words.html("seek-over", why=why) if is_search else words.html("seek-no-rematch")
        computer = button(words.plain("play-computer"), PlayAlone())
        return Content(text, keyboard([opener(words)], [computer]))
    cancel = [button(words.plain("cancel"), Leave(table.id))]
    rules = terms(words, table)
    if not is_search:
        return Content(paragraphs([words.html("seek-rematch"), rules]), keyboard(cancel))
    offer = [button(words.plain("play-computer"), PlayComputer(table.id))]
    advice = words.html("seek-advice", long=yes_no(table.offers_computer))
    text = paragraphs([words.html("seek-heading"), rules], advice)
    # The offer comes above, so that Cancel stays under the thumb.
    return Content(text, keyboard(offer if table.offers_computer else [], cancel))


@on_tap("find")
async def find_opponent(ctx: Context) -> None:
    ctx.require_private()
    ctx.send(which_game(ctx.words))


@on_request(Seek, closes=True)
async def seek(ctx: Context, asked: Seek) -> None:
    ctx.require_private()
    ctx.require_dialog()
    await ctx.perform(pairing.seek(ctx.actor, asked.game))
    ctx.dismiss()
