"""Who sits at a table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from durak_bot.computer import Level

from .clock import PlayTime

Speed = Literal["calm", "normal", "quick"]


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    client_language: str | None = None
    language: str | None = None  # chosen in the bot; overrides the client's
    reachable: bool = False
    pictures: bool = False
    auto_pass: bool = True
    four_colours: bool = False
    by_suit: bool = False  # the order of their hand, which is otherwise by rank
    speed: Speed = "normal"  # of the page's motion, and of computers in a game with them alone
    sound: bool = True
    reactions: bool = True  # whether other people's are shown
    may_be_asked: bool = True  # to a game, by somebody whom they have played

    @property
    def speaks(self) -> str | None:
        return self.language or self.client_language


class Standing(StrEnum):
    INVITED = "invited"  # played the last game and has not yet asked for the rematch
    HELD = "held"  # asked for a seat, but cannot be reached yet
    SEATED = "seated"
    AWAY = "away"
    LEFT = "left"
    KICKED = "kicked"

    @classmethod
    def on_sitting_down(cls, person: Person, has_page: bool = False) -> "Standing":
        return cls.SEATED if has_page or person.reachable else cls.HELD


GONE = (Standing.LEFT, Standing.KICKED)


class Involvement(StrEnum):
    """How a person is bound to a table."""

    LIVE = "live"  # sits in the lobby, or holds cards
    WATCHING = "watching"  # is invited to a rematch, or is out
    PAST = "past"


@dataclass(frozen=True, slots=True)
class Seat:
    key: int  # unlike a position, it does not change in the lobby
    person: Person | None = None  # None for a computer, and for a person who was erased
    level: Level | None = None
    standing: Standing = Standing.SEATED
    was_fool: bool = False
    series_fools: int = 0  # how often this player was the fool in the series so far
    left_group: bool = False  # since sitting down, and so gets no rematch from here
    sat_at: PlayTime | None = None  # when they were first ready to be dealt to
    acted_at: float = 0.0  # not in play time: it tells whether the person is still looking

    @property
    def is_present(self) -> bool:
        """Whether a person has this seat and has not left it."""
        return self.person is not None and self.standing not in GONE

    @property
    def is_still_around(self) -> bool:
        """Whether a rematch invites them. Giving up one game is not leaving the company."""
        return self.person is not None and self.standing != Standing.KICKED and not self.left_group

    @property
    def computer_plays(self) -> bool:
        return not self.is_present or self.standing == Standing.AWAY
