"""Why a card cannot be played at all, as a player would be told."""

from enum import StrEnum, auto

from .cards import Card
from .game import Game
from .legality import Reason, legal_moves, why_illegal
from .moves import Move, MoveKind


class Obstacle(StrEnum):
    NOT_IN_HAND = auto()
    ALREADY_TAKING = auto()
    NOTHING_TO_BEAT = auto()
    TRANSFER_TARGET_SHORT = auto()
    DOES_NOT_BEAT = auto()
    BEATS_NONE = auto()  # of several unbeaten cards
    PARTNER_DEFENDS = auto()
    NEIGHBOURS_ONLY = auto()
    RANK_NOT_ON_TABLE = auto()
    CAP_REACHED = auto()
    ALREADY_PASSED = auto()
    NOT_YOUR_TURN = auto()
    NO_THROW_INS = auto()


def why_unplayable(game: Game, seat: int, card: Card) -> Obstacle | None:
    """None if some legal move plays the card. Of several obstacles, the one that lasts longest."""
    if card not in game.hands[seat]:
        return Obstacle.NOT_IN_HAND
    if any(card in move.played for move in legal_moves(game, seat)):
        return None
    return _for_defender(game, card) if seat == game.defender else _for_attacker(game, seat, card)


def _for_defender(game: Game, card: Card) -> Obstacle:
    if game.taking:
        return Obstacle.ALREADY_TAKING
    if not game.unbeaten:
        return Obstacle.NOTHING_TO_BEAT
    transfer = Move(MoveKind.TRANSFER, (card,))
    if why_illegal(game, game.defender, transfer) == Reason.TRANSFER_TARGET_SHORT:
        return Obstacle.TRANSFER_TARGET_SHORT
    return Obstacle.BEATS_NONE if len(game.unbeaten) > 1 else Obstacle.DOES_NOT_BEAT


def _for_attacker(game: Game, seat: int, card: Card) -> Obstacle:
    if game.table:
        if game.rules.throwers == "nobody":
            return Obstacle.NO_THROW_INS
        if not game.are_opponents(seat, game.defender):
            return Obstacle.PARTNER_DEFENDS
        if seat not in (*game.throwers, *game.passed):
            return Obstacle.NEIGHBOURS_ONLY
        if all(card.rank != other.rank for other in game.table_cards):
            return Obstacle.RANK_NOT_ON_TABLE
    if game.room <= 0:
        return Obstacle.CAP_REACHED
    return Obstacle.ALREADY_PASSED if seat in game.passed else Obstacle.NOT_YOUR_TURN
