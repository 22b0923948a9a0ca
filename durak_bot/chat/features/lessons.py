"""How to play: a few short pages, each with a picture."""

from dataclasses import replace
from functools import cache

from durak_bot.language.words import Words
from durak_bot.rules import Game, Rules, apply, parse_card, parse_cards, parse_move, view
from durak_bot.screens.narration import picture_labels
from durak_bot.screens.picture import Scene
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import PlayAlone

from ..content import Button, Content, button, keyboard, link, start_url
from ..context import Context
from ..registry import on_link, on_tap
from .common import close_button

LEARN_LINK = "learn"
PAGES = ("cards", "trump", "bout", "throw-in", "signs")


# The moves that lead to the position in each page's picture. The reader has seat 0.
_LED = ("1 attack 8H",)
_BEATEN = (*_LED, "0 beat 8H 10H", "1 attack 8D")
_MOVES = {"cards": (), "trump": (), "bout": _LED, "throw-in": _BEATEN, "signs": _BEATEN}


def opener(words: Words, bot: str | None) -> Button:
    """With the bot's name it is for a group, and leads to the private chat."""
    label = words.plain("how-to-play")
    return link(label, start_url(bot, LEARN_LINK)) if bot else button(label, how_to_play())


def lesson(words: Words, number: int) -> Content:
    """Pages count from 0."""
    heading = words.html("lesson-heading", number=number + 1, count=len(PAGES))
    text = f"{heading}\n{words.html(f'lesson-{PAGES[number]}')}"
    back = [button(words.plain("back"), turn_to(number - 1))] if number else []
    if number + 1 < len(PAGES):
        onward = button(words.plain("next"), turn_to(number + 1), style="primary")
    else:
        onward = button(words.plain("new-game"), PlayAlone(), style="primary")
    rows = keyboard([*back, onward], [close_button(words)])
    return Content(text, rows, _scene(words, PAGES[number]), text)


def confirmation(words: Words, text: str) -> Content:
    """For somebody who came from a group only to let the bot write to them."""
    return Content(text, keyboard([opener(words, None)]))


@on_link(LEARN_LINK)
async def begin(ctx: Context) -> None:
    if ctx.is_private:
        ctx.send(lesson(ctx.words, 0))
    else:
        ctx.url = start_url(ctx.bot, LEARN_LINK)


how_to_play = on_tap("learn")(begin)


@on_tap("lesson")
async def turn_to(ctx: Context, number: int) -> None:
    ctx.require_dialog()
    if number >= len(PAGES) or not ctx.is_private:
        raise Refusal(Cause.STALE)
    ctx.show(lesson(ctx.words, number))


def _scene(words: Words, page: str) -> Scene:
    seen, names = view(_position(page), 0), (words.plain("you"), words.plain("computer"))
    if page != "cards":
        return Scene(seen, names, picture_labels(words), layout="strip")
    one_suit = replace(seen, hand=parse_cards("6H 7H 8H 9H 10H JH QH KH AH"))
    return Scene(one_suit, names, picture_labels(words), layout="cards")


@cache
def _position(page: str) -> Game:
    game = Game(
        rules=Rules(),
        trump_card=parse_card("9S"),
        hands=tuple(frozenset(parse_cards(h)) for h in ("6C 7H 10H JD KC 7S", "8H 8D 9C QD AC JS")),
        stock=parse_cards(
            "6H 6D 6S 7D 7C 8C 8S 9H 9D 10D 10C 10S JH JC QH QC QS KH KD KS AH AD AS 9S"
        ),
        attacker=1,
        defender=0,
    )
    for line in _MOVES[page]:
        game = apply(game, int(line[0]), parse_move(line[2:]))
    return game
