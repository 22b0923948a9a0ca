"""All that a picture is drawn from."""

from dataclasses import dataclass
from typing import Literal

from durak_bot.rules import View

# The whole table; a low strip of it, for above a keyboard; or the hand alone.
Layout = Literal["table", "strip", "cards"]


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

    def __post_init__(self) -> None:
        if len(self.names) != self.view.players:
            raise ValueError(f"{len(self.names)} names for {self.view.players} seats")
