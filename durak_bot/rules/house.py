"""House rules: the ways in which one table's Durak differs from another's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

HAND_SIZE = 6
MIN_PLAYERS = 2

# The first value of each field is the classic game.
RULE_CHOICES: Mapping[str, tuple[int | str | bool, ...]] = {
    "deck_size": (36, 24, 52),
    "throw_in": ("in_turn", "anyone"),
    "throwers": ("all", "neighbours", "nobody"),
    "transfer": (False, True),
    "teams": (False, True),
    "first_bout_five": (False, True),
    "redeal": (True, False),
    "fool_defends": (True, False),
    "show_trump": (False, True),
    "draws": (True, False),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """Raises ValueError for an unknown value."""

    deck_size: int = 36
    throw_in: Literal["in_turn", "anyone"] = "in_turn"
    throwers: Literal["all", "neighbours", "nobody"] = "all"
    transfer: bool = False
    teams: bool = False
    first_bout_five: bool = False
    redeal: bool = True
    fool_defends: bool = True
    show_trump: bool = False  # does nothing without `transfer`
    draws: bool = True

    def __post_init__(self) -> None:
        for name, choices in RULE_CHOICES.items():
            value = getattr(self, name)
            if type(value) is not type(choices[0]) or value not in choices:
                raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}")

    @property
    def max_players(self) -> int:
        return self.deck_size // HAND_SIZE

    def seats(self, players: int) -> bool:
        """Whether this many players can play by these rules."""
        if self.teams and (players < 4 or players % 2):
            return False
        return MIN_PLAYERS <= players <= self.max_players

    def side(self, seat: int) -> int:
        """Seats of one side win and lose together. Without teams, each is a side of its own."""
        return seat % 2 if self.teams else seat

    def differences(self) -> dict[str, Any]:
        """The fields that differ from the classic game."""
        return {
            name: getattr(self, name)
            for name, choices in RULE_CHOICES.items()
            if getattr(self, name) != choices[0]
        }

    @classmethod
    def from_differences(cls, differences: Mapping[str, Any]) -> "Rules":
        for name in differences:
            if name not in RULE_CHOICES:
                raise ValueError(f"{name[:30]!r} is not a house rule")
        return cls(**differences)
