"""The order of the deck, fixed by a secret whose seal is shown before the deal."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from random import Random

from .cards import Card, full_deck
from .dealing import Misdeal, deal
from .house import Rules


@dataclass(frozen=True, slots=True)
class Shuffle:
    secret: str = field(repr=False)
    cut: str = ""  # what the players added once they had seen the seal

    @classmethod
    def drawn(cls, rng: Random) -> "Shuffle":
        return cls(rng.randbytes(32).hex())

    @property
    def seal(self) -> str:
        return _seal(self.secret)

    def order(self, deck_size: int, attempt: int = 0) -> tuple[Card, ...]:
        def place(card: Card) -> bytes:
            return sha256(f"{self.secret}:{self.cut}:{attempt}:{card}".encode()).digest()

        return tuple(sorted(full_deck(deck_size), key=place))

    @lru_cache(maxsize=64)  # noqa: B019 (each reader of a result asks)
    def deck(self, players: int, rules: Rules) -> tuple[int, tuple[Card, ...]]:
        """The first attempt that calls for no redeal, and its order."""
        attempt = 0
        while True:
            with suppress(Misdeal):
                deal(order := self.order(rules.deck_size, attempt), players, rules)
                return attempt, order
            attempt += 1


@lru_cache(maxsize=2048)  # every view of a table shows it
def _seal(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()[:32]
