"""What giving up, a kick or a stop would come to, for the questions that ask about them."""

from dataclasses import dataclass
from typing import NamedTuple

from . import departures
from .ending import end, is_deserted
from .phases import Playing, Table
from .seats import Seat, Standing
from .verdict import Placing, Verdict, verdict


class Departure(NamedTuple):
    position: int
    placing: Placing  # a forfeit's does not depend on how the game goes on
    ends_game: bool


@dataclass(frozen=True, slots=True)
class Previews:
    stop: Verdict = ()
    stop_takes_another: bool = False
    giving_up: Departure | None = None
    kicks: tuple[Departure, ...] = ()


def previews(table: Table, asker: Seat | None) -> Previews:
    """A lobby has nothing at stake."""
    if not isinstance(table, Playing):
        return Previews()
    holders = table.people_with_cards
    voted = departures.with_vote(table, asker) if asker and asker.is_present else table
    return Previews(
        stop=verdict(end(voted, "stopped")),
        stop_takes_another=not departures.is_stop_agreed(voted),
        giving_up=_departure(departures.given_up(table, asker), asker)
        if asker and asker in holders
        else None,
        kicks=tuple(
            _departure(departures.kicked(table, seat), seat)
            for seat in holders
            if seat.standing == Standing.AWAY and seat != asker
        ),
    )


def _departure(table: Playing, seat: Seat) -> Departure:
    position = table.position(seat)
    return Departure(position, verdict(end(table))[position], is_deserted(table))
