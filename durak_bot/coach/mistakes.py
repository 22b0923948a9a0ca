"""A player's choice, and what a review holds against it."""

from dataclasses import dataclass
from typing import NamedTuple

from durak_bot.rules import Move, View

from .reasons import Reason


class Choice(NamedTuple):
    number: int
    view: View
    played: Move


@dataclass(frozen=True, slots=True)
class Mistake:
    number: int  # the move's place in the record, from 1
    played: Move
    better: Move
    proved: bool  # by the exact solver; otherwise it is only likely
    reason: Reason  # for the better move
    cost: float  # for ordering: 1 is a certain win turned into a certain loss
