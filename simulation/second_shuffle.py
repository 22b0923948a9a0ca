"""The fair deal's method as the manual gives it, sharing no code with the bot."""

from hashlib import sha256
from itertools import count


def deck_of(secret: str, cut: str, size: int, players: int, redeals: bool) -> list[str]:
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"][-size // 4 :]
    cards = [rank + suit for rank in ranks for suit in "SHDC"]
    decks = (
        sorted(cards, key=lambda card: sha256(f"{secret}:{cut}:{n}:{card}".encode()).hexdigest())
        for n in count()
    )
    return next(deck for deck in decks if not (redeals and _is_misdeal(deck, players)))


def _is_misdeal(deck: list[str], players: int) -> bool:
    for seat in range(players):
        suits = [card[-1] for card in deck[6 * seat : 6 * seat + 6]]
        if max(map(suits.count, "SHDC")) >= 5 or suits.count("H") + suits.count("D") in (0, 6):
            return True
    return False
