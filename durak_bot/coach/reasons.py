"""What can be said for a move. The words are the front end's."""

from dataclasses import dataclass
from enum import StrEnum, auto

from durak_bot.rules import Card


class Why(StrEnum):
    """Each is a fact that the player could have worked out. The comments say what it claims."""

    ONLY_MOVE = auto()
    WINS_BY_FORCE = auto()  # the opponent ends as the fool, however he plays
    DRAWS_BY_FORCE = auto()  # a draw can be forced, and a win cannot
    LAST_CARDS = auto()  # `cards` are the player's last, and the stock is gone
    CANNOT_BEAT = auto()  # the hand cannot cover all of `cards`
    KEEPS_TRUMPS = auto()  # the trumps `cards` stay in the hand
    KEEPS_CARDS = auto()  # `cards` stay in the hand
    KEEPS_A_SET = auto()  # `cards`, of one rank, stay together in the hand
    HARDER_TO_BEAT = auto()  # `seat` can hold fewer cards that beat it than that beat `cards`
    MORE_TO_BEAT = auto()  # `seat` has to beat `cards` too, or take
    FEWER_TO_THROW_IN = auto()  # fewer of its rank are still out than of the rank of `cards`
    UNBEATABLE = auto()  # `seat` can hold nothing that beats `cards`
    ONLY_A_TRUMP_BEATS = auto()  # `seat` can hold no higher card of the suit of `cards`
    MORE_OF_THE_RANK = auto()  # the player keeps `cards` of the rank led, to throw in
    DEFENDER_IS_TAKING = auto()  # `seat` has to pick up `cards` too
    NO_NEW_RANK = auto()  # the rank of `cards` is on the table already
    AVOIDS_KNOWN_CARDS = (
        auto()
    )  # the other beat would let in `cards`, which `seat` is known to hold
    PASSES_THE_ATTACK_ON = auto()  # `seat` has to defend instead
    BEATS_ALL = auto()  # the hand can beat all that lies, where taking would pick up `cards`
    CHEAPEST_CARD = auto()  # no card that could be played so is cheaper than `cards`
    SHEDS_CARDS = auto()  # `cards` leave the hand


@dataclass(frozen=True, slots=True)
class Reason:
    code: Why
    cards: tuple[Card, ...] = ()
    seat: int | None = None
