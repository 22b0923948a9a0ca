"""Finding an opponent: the question, the wait, and a rematch with a stranger."""

from durak_bot.language.words import Words, yes_no
from durak_bot.screens.rule_names import rules_line
from durak_bot.table.phases import Status
from durak_bot.table.view import TableView

from .. import buttons
from ..content import Button, Content, button, keyboard, paragraphs


def opener(words: Words) -> Button:
    return button(words.plain("find-opponent"), buttons.FindOpponent())


def which_game(words: Words) -> Content:
    games = [
        button(words.plain("seek-classic"), buttons.Seek("classic"), style="primary"),
        button(words.plain("seek-transfer"), buttons.Seek("transfer"), style="primary"),
    ]
    cancel = button(words.plain("cancel"), buttons.Dismiss())
    return Content(words.html("seek-question"), keyboard(games, [cancel]))


def waiting(words: Words, table: TableView) -> Content:
    """A table among strangers that has not been dealt."""
    if table.status != Status.LOBBY:
        why = table.closure or "stopped"
        text = words.html("seek-over", why=why) if table.is_queue else words.html("seek-no-rematch")
        computer = button(words.plain("play-computer"), buttons.NewTable())
        return Content(text, keyboard([opener(words)], [computer]))
    cancel = [button(words.plain("cancel"), buttons.LeaveLobby(table.id))]
    rules = rules_line(words, table.rules, table.limits)
    if not table.is_queue:
        return Content(paragraphs([words.html("seek-rematch"), rules]), keyboard(cancel))
    offer = [button(words.plain("play-computer"), buttons.PlayComputer(table.id))]
    advice = words.html("seek-advice", long=yes_no(table.offers_computer))
    text = paragraphs([words.html("seek-heading"), rules], advice)
    # The offer comes above, so that Cancel stays under the thumb.
    return Content(text, keyboard(offer if table.offers_computer else [], cancel))
