"""All that a picture is drawn from."""

from dataclasses import dataclass
from typing import Literal

from durak_bot.rules import Card, View

# The whole table; a low strip of it, for above a keyboard; the hand alone; or all hands, open.
Layout = Literal["table", "strip", "cards", "open"]


@dataclass(frozen=True)
class Labels:
    """Short words, already translated."""

    ranks: str  # four letters: jack, queen, king, ace
    attacks: str
    defends: str
    takes: str
    out: str
    fool: str
    draw: str
    trump: str

    def __post_init__(self) -> None:
        if len(self.ranks) != 4:
            raise ValueError(f"ranks must be four letters, such as 'JQKA', not {self.ranks!r}")


@dataclass(frozen=True)
class Scene:
    view: View
    names: tuple[str, ...]  # one a seat, as people wrote them
    labels: Labels
    computers: frozenset[int] = frozenset()
    layout: Layout = "table"
    four_colours: bool = False
    epaulettes: int = 0  # on the fool of a finished game
    hands: tuple[tuple[Card, ...], ...] = ()  # one a seat, for the open layout
    # Cards of the hand that a review marks.
    played: tuple[Card, ...] = ()
    better: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        if len(self.names) != self.view.players:
            raise ValueError(f"{len(self.names)} names for {self.view.players} seats")
