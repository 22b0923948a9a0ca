"""What the seal proves, and after a game all that is needed to check it."""

from durak_bot.language.words import Words
from durak_bot.rules import deal
from durak_bot.rules.house import HAND_SIZE
from durak_bot.table.view import TableView


def seal_line(words: Words, table: TableView) -> str:
    return words.html("seal-line", seal=table.seal) if table.seal else ""


def explanation(words: Words, table: TableView | None) -> list[str]:
    """In paragraphs. Without a table, only the method."""
    method = [words.html(key) for key in ("fair-how", "fair-limits", "fair-computers")]
    if table is None:
        return method
    if not table.seal:
        return [words.html("fair-no-seal"), *method]
    if table.shuffle is None:
        return [seal_line(words, table), words.html("fair-later"), *method]
    secret, cut = table.shuffle.secret, table.shuffle.cut
    proof = [
        seal_line(words, table),
        words.html("fair-secret", secret=secret),
        words.html("fair-cut", cut=cut) if cut else words.html("fair-no-cut"),
    ]
    return [_trumps(words, table), *proof, *method]


def _trumps(words: Words, table: TableView) -> str:
    if not (table.shuffle and table.game and table.game.seat is not None):
        return ""
    rules, players = table.rules, len(table.seats)
    last_fool = next((i for i, seat in enumerate(table.seats) if seat.was_fool), None)
    game = deal(table.shuffle.deck(players, rules)[1], players, rules, last_fool)
    count = sum(card.suit == game.trump for card in game.hands[table.game.seat])
    face_up = bool(game.stock)  # one trump is then nobody's
    usual = HAND_SIZE * (rules.deck_size / 4 - face_up) / (rules.deck_size - face_up)
    return words.html("fair-trumps", count=count, usual=round(usual, 1))
