"""Crowded tables, as frames, for a page that is shown them without a game behind."""

from dataclasses import replace
from random import Random

from durak_bot.language.words import words_for
from durak_bot.live import frames
from durak_bot.rules import Game, Pair, Rules, full_deck, parse_cards
from durak_bot.screens.narration import Narrator
from durak_bot.table import flow
from durak_bot.table.clock import Task
from durak_bot.table.view import table_view
from tests.table.tables import LIMITS, table_of

NAMES = ("Mum", "Владислава Ш.", "Dad", None, "Oleksandr", "Ira", None, "Yuri")
LED = parse_cards("2H 2D 3H 3D 4H 4D")
BEATEN_BY = parse_cards("5H 5D 6H 6D 7H")
SHOW = """async (table) => {
    const script = document.querySelector("script[type=module]").src;
    (await import(new URL("words.js", script))).speak(table.language);
    (await import(new URL("game/stage.js", script))).show(table, true);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


def crowded(seats, cards, language, is_defending):
    """The reader has seat 0 and so many cards. They defend, or else may throw in."""
    rest = [card for card in full_deck(52) if card not in (*LED, *BEATEN_BY)]
    Random(cards).shuffle(rest)
    own, rest = rest[:cards], rest[cards:]
    others = [rest[: len(rest) - seats], *([card] for card in rest[-seats:-2])]
    pairs = [Pair(*pair) for pair in zip(LED, BEATEN_BY, strict=False)]
    pairs = pairs[: 5 if cards > 1 else 1] + [Pair(LED[5])] * is_defending
    game = Game(
        rules=Rules(deck_size=52, transfer=True, teams=seats == 8),
        trump_card=rest[-1],
        hands=tuple(map(frozenset, (own, *others))),
        stock=tuple(rest[-2:]),
        attacker=seats - 1 if is_defending else 0,
        defender=0 if is_defending else 1,
        table=tuple(pairs),
    )
    table = table_of(game, names=NAMES[:seats])
    table = flow.advance(table.with_player(0, tips=frozenset(Task)), 0, Random(1))
    return frame_of(replace(table, id=100 * seats + cards), language)


def frame_of(table, language):
    words = words_for(language).in_character
    public = Narrator(words, table_view(table, LIMITS))
    state = frames.public_state(public) | frames.tales(public)
    state |= frames.own_state(Narrator(words, table_view(table, LIMITS, table.seats[0])), None)
    return state | {"frame": 1, "clocks": [{"seat": 0, "left": 45, "allowed": 60, "runs": False}]}
