"""All that a person can ask for at a table, from any front end.

A request says when it is allowed, so a view offers exactly those that the service accepts.
Buttons live on in chats: never change a verb or its fields, and never use a verb again.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import ClassVar, Literal, NamedTuple, Self, dataclass_transform

from durak_bot.computer import LEVELS, Level
from durak_bot.rules import Card, Move

from . import departures, lobby, moves, rematch, starting
from .clock import PlayTime, TimeLimits
from .house_rules import CHOICES, CLASSIC, change_for, word_for
from .phases import Lobby, Playing, Status, Table
from .refusals import Cause, Refusal
from .rights import Actor
from .seats import Seat

BY_VERB: dict[str, type["Request"]] = {}
Phases = tuple[Status, ...]
Emoji = Literal["👍", "😂", "😮", "😢", "🤝"]
# Each is read in the reader's language.
Phrase = Literal["luck", "nice", "oops", "thinking", "thanks", "again"]


class Moment(NamedTuple):
    now: PlayTime
    limits: TimeLimits
    rng: Random


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Request:
    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str = "") -> None:
        dataclass(frozen=True)(cls)
        if verb:
            cls.verb, BY_VERB[verb] = verb, cls


class TableRequest(Request):
    """The service locks the table and saves what `apply` makes of it, unless it has more to do."""

    table_id: int
    phases: ClassVar[Phases] = (Status.LOBBY,)  # in which it may be offered

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        """Those that may be offered."""
        return [cls(table.id)]

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        """Raises the Refusal. A request defines this, or `check`, or both."""
        self.check(table, actor, at)
        return table

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        """Raises the same, and changes nothing."""
        self.apply(table, actor, at)


class SeatRequest(TableRequest):
    key: int

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        return [cls(table.id, seat.key) for seat in table.seats]


class GameRequest(TableRequest):
    phases: ClassVar[Phases] = (Status.PLAYING,)


class HandRequest(GameRequest):
    """A view's own cards and moves stand for these, so they are not listed."""

    bout: int
    phases: ClassVar[Phases] = ()


class AfterGameRequest(TableRequest):
    phases: ClassVar[Phases] = (Status.FINISHED,)

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        if actor.seat_at(table) is None:
            raise Refusal(Cause.NOT_YOUR_TABLE)
        if table.status != Status.FINISHED:
            raise Refusal(Cause.NO_RECORD)


class StartRequest(Request):
    """It leads to a table: a new one, or the one that the person has for that already."""


class OpenTable(StartRequest, verb="new"): ...


class PlayAlone(StartRequest, verb="solo"): ...


class PlayLevel(StartRequest, verb="ladder"):
    """As `PlayAlone`, with every computer at this level."""

    level: Level


class InviteFriend(StartRequest, verb="friend"): ...


class Seek(StartRequest, verb="seek"):
    game: Literal["classic", "transfer", "either"]


class AskAgain(StartRequest, verb="again"):
    """Ask somebody to a table for friends. They are named by their seat in a past game."""

    table_id: int
    key: int


class Join(TableRequest, verb="join"):
    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        lobby.join(table.as_lobby(), actor.person)


class Leave(TableRequest, verb="leave"):
    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        if isinstance(table, Playing):  # a late tap must not give up the game
            raise Refusal(Cause.LEAVE_BY_MENU)
        return departures.leave(table, actor.person.id, at.now, at.rng)


class AddComputer(TableRequest, verb="computer"):
    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        return _changed(lobby.add_computer(table.as_lobby(), actor), at)


class SetLevel(SeatRequest, verb="level"):
    level: Level

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        return [cls(table.id, seat.key, level) for seat in table.seats for level in LEVELS]

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        return _changed(lobby.set_level(table.as_lobby(), actor, self.key, self.level), at)


class RemoveComputer(SeatRequest, verb="unseat"):
    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        return _changed(lobby.remove_computer(table.as_lobby(), actor, self.key), at)


class SwapSeats(SeatRequest, verb="swap"):
    above_key: int

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        return [cls(table.id, seat.key, above.key) for above, seat in pairwise(table.seats)]

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        return _changed(lobby.swap_seats(table.as_lobby(), actor, self.key, self.above_key), at)


class SetRule(TableRequest, verb="rule"):
    name: str
    value: str

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        choices = {**CHOICES, CLASSIC: (True,)}
        return [cls(table.id, name, word_for(v)) for name in choices for v in choices[name]]

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        lobby.set_rules(table.as_lobby(), actor, change_for(self.name, self.value))


class DealCards(TableRequest, verb="deal"):
    without_unconfirmed: bool

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        return [cls(table.id, False), cls(table.id, True)]

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        # The host of a link may have sent it days ago, and be asleep.
        has_stood = not table.takes_guests and at.now >= table.active_at + at.limits.anyone_deals
        waiting = table.as_lobby()
        if table.venue:  # the board is posted there
            actor.require_member(table.venue, was_there=True)
        return lobby.deal(waiting, actor, has_stood, self.without_unconfirmed, at.now, at.rng)


class DealWithCut(DealCards):
    """With the words after /deal. No button carries it."""

    words: str

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        dealt = super().apply(lobby.cut(table.as_lobby(), self.words), actor, at)
        return dealt if dealt.game else table


class Cut(TableRequest, verb="cut"):
    """A page's random text. It is sent unasked, and so is never on offer."""

    text: str

    phases: ClassVar[Phases] = ()

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        waiting = table.as_lobby()
        if actor.seat_at(waiting) is None:
            raise Refusal(Cause.NOT_SEATED)
        if waiting.shuffle is None or len(waiting.shuffle.cut) > lobby.LONGEST_CUT:
            raise Refusal(Cause.STALE)
        return lobby.cut(waiting, self.text)


class PlayComputer(TableRequest, verb="instead"):
    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        lobby.give_up_on_strangers(table.as_lobby())


class Kick(SeatRequest, verb="kick"):
    phases: ClassVar[Phases] = (Status.LOBBY, Status.PLAYING)

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        seats = (s for s in table.people if s.computer_plays or table.status == Status.LOBBY)
        return [cls(table.id, seat.key) for seat in seats]

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        return departures.kick(table, actor, self.key, at.now, at.rng)

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        departures.seat_to_kick(table, actor, self.key)


class Stop(TableRequest, verb="stop"):
    phases: ClassVar[Phases] = (Status.LOBBY, Status.PLAYING)

    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        return departures.stop(table, actor)

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        departures.require_right_to_stop(table, actor)


class KeepPlaying(GameRequest, verb="keep"):
    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        self.check(table, actor, at)
        return departures.keep_playing(table.as_playing())

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        moves.player_at(table, actor.person.id)


class GiveUp(GameRequest, verb="give_up"):
    def apply(self, table: Table, actor: Actor, at: Moment) -> Table:
        return departures.leave(table.as_playing(), actor.person.id, at.now, at.rng)

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        departures.seat_to_leave(table.as_playing(), actor.person.id)


class ComeBack(GameRequest, verb="back"):
    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        moves.player_at(table, actor.person.id)


class AskHint(GameRequest, verb="hint"):
    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        return [cls(table.id)] if table.is_solo else []

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        _, seat, _ = moves.player_at(table, actor.person.id)
        if not table.is_solo:
            raise Refusal(Cause.HINT_AMONG_PEOPLE)
        if table.turn_of(seat) is None:
            raise Refusal(Cause.NOT_YOUR_TURN)


class Play(HandRequest, verb="m"):
    cards_seen: int  # with the bout, the position that the player was looking at
    move: Move


class PickUp(HandRequest, verb="c"):
    """A card with several uses. The clock stands until the player has been shown them."""

    card: Card


class Explain(HandRequest, verb="w"):
    """Always refused, with the reason why the card cannot be played."""

    card: Card


class PassAhead(HandRequest, verb="ahead"):
    is_on: bool
    phases: ClassVar[Phases] = (Status.PLAYING,)

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        bouts = [table.game.bout] if table.game and table.pace.is_long else []
        return [cls(table.id, bout, is_on) for bout in bouts for is_on in (True, False)]

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        playing, seat, _ = moves.player_at(table, actor.person.id)
        moves.require_pass_ahead(playing, table.position(seat), self.bout)


class React(TableRequest, verb="react"):
    emoji: Literal[Emoji, Phrase]
    phases: ClassVar[Phases] = (Status.PLAYING, Status.FINISHED, Status.CLOSED)

    @classmethod
    def variants(cls, table: Table) -> Iterable[Self]:
        """One stands for all."""
        return [cls(table.id, "👍")]

    def seat_of(self, table: Table, actor: Actor) -> Seat:
        if (seat := actor.seat_at(table)) is None or not seat.is_present:
            raise Refusal(Cause.YOU_LEFT if seat else Cause.NOT_YOUR_TABLE)
        if table.game is None or table.is_solo or not table.kind.is_sociable:
            raise Refusal(Cause.STALE)
        return seat

    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        self.seat_of(table, actor)


class Rematch(AfterGameRequest, verb="rematch"):
    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        rematch.require_right(table, actor)


class Decline(AfterGameRequest, verb="decline"):
    def check(self, table: Table, actor: Actor, at: Moment) -> None:
        rematch.require_invitation(table, actor)


class ShowReplay(AfterGameRequest, verb="replay"): ...


class AskReview(AfterGameRequest, verb="review"): ...


def _changed(waiting: Lobby, at: Moment) -> Table:
    return starting.after_change(waiting, at.now, at.rng)
