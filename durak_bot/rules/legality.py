"""Which moves are legal, and why a move or a card cannot be played."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from itertools import combinations, groupby

from .cards import Card
from .game import Game
from .moves import PASS, TAKE, Move, MoveKind


class Reason(StrEnum):
    GAME_OVER = auto()
    NO_SUCH_SEAT = auto()
    NOT_IN_HAND = auto()
    NOT_YOUR_TURN = auto()
    NOT_DEFENDER = auto()
    MIXED_RANKS = auto()
    RANK_NOT_ON_TABLE = auto()
    OVER_CAP = auto()
    ALREADY_TAKING = auto()
    NOTHING_TO_BEAT = auto()
    DOES_NOT_BEAT = auto()
    TRANSFER_OFF = auto()
    TRANSFER_TOO_LATE = auto()
    TRANSFER_TARGET_SHORT = auto()
    CANNOT_PASS_YET = auto()
    SHOW_OFF = auto()
    NOT_A_TRUMP = auto()
    ALREADY_SHOWN = auto()


class IllegalMove(Exception):
    """A well-formed move that the rules refuse here. `reason` says why."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def why_illegal(game: Game, seat: int, move: Move) -> Reason | None:
    """None if the move is legal."""
    if game.is_over:
        return Reason.GAME_OVER
    if seat not in range(game.players):
        return Reason.NO_SUCH_SEAT
    own = move.played or move.cards  # a card that is shown is not played
    if len(game.hands[seat].intersection(own)) < len(own):
        return Reason.NOT_IN_HAND
    if move.kind in (MoveKind.ATTACK, MoveKind.PASS):
        return _attacker_fault(game, seat, move)
    return _defender_fault(game, seat, move)


def _attacker_fault(game: Game, seat: int, move: Move) -> Reason | None:
    if seat not in game.right_holders:
        return Reason.NOT_YOUR_TURN
    if move.kind == MoveKind.PASS:
        return Reason.CANNOT_PASS_YET if not game.table or game.defender_is_thinking else None
    return _rank_fault(game, move.cards) or (
        Reason.OVER_CAP if len(move.cards) > game.room else None
    )


def _defender_fault(game: Game, seat: int, move: Move) -> Reason | None:
    if seat != game.defender:
        return Reason.NOT_DEFENDER
    if game.taking:
        return Reason.ALREADY_TAKING
    if not game.unbeaten:
        return Reason.NOTHING_TO_BEAT
    if move.kind == MoveKind.BEAT:
        attack, defence = move.cards
        if attack not in game.unbeaten:
            return Reason.NOTHING_TO_BEAT
        return None if defence.beats(attack, game.trump) else Reason.DOES_NOT_BEAT
    if move.kind == MoveKind.SHOW:
        return _show_fault(game, move)
    return _transfer_fault(game, move) if move.kind == MoveKind.TRANSFER else None


def _show_fault(game: Game, move: Move) -> Reason | None:
    (card,) = move.cards
    if not game.rules.show_trump:
        return Reason.SHOW_OFF
    if card.suit != game.trump:
        return Reason.NOT_A_TRUMP
    return Reason.ALREADY_SHOWN if card in game.shown_trumps else _transfer_fault(game, move)


def _transfer_fault(game: Game, move: Move) -> Reason | None:
    if not game.rules.transfer:
        return Reason.TRANSFER_OFF
    if len(game.unbeaten) < len(game.table):
        return Reason.TRANSFER_TOO_LATE
    target_hand = game.hands[game.next_opponent(game.defender)]
    is_short = len(target_hand) < len(game.table) + len(move.played)
    return _rank_fault(game, move.cards) or (Reason.TRANSFER_TARGET_SHORT if is_short else None)


def _rank_fault(game: Game, cards: tuple[Card, ...]) -> Reason | None:
    rank = cards[0].rank
    if any(card.rank != rank for card in cards):
        return Reason.MIXED_RANKS
    if game.table and all(card.rank != rank for card in game.table_cards):
        return Reason.RANK_NOT_ON_TABLE
    return None


_move = cache(Move)  # there are a few thousand in all, and each is checked as it is made


def legal_moves(game: Game, seat: int) -> list[Move]:
    """Every move that `apply` accepts from this seat, in a fixed order."""
    if game.is_over:
        return []
    if seat == game.defender:
        return list(_defences(game)) if game.defender_is_thinking else []
    if seat not in game.right_holders:
        return []
    moves = [_move(MoveKind.ATTACK, cards) for cards in _sets(game, seat, game.room)]
    if game.table and not game.defender_is_thinking:
        moves.append(PASS)
    return moves


def _defences(game: Game) -> Iterator[Move]:
    hand = sorted(game.hands[game.defender])
    for attack in game.unbeaten:
        for card in hand:
            if card.beats(attack, game.trump):
                yield _move(MoveKind.BEAT, (attack, card))
    if game.rules.transfer:
        sets = list(_sets(game, game.defender, len(hand)))
        moves = [_move(MoveKind.TRANSFER, cards) for cards in sets]
        moves += [_move(MoveKind.SHOW, cards) for cards in sets if len(cards) == 1]
        yield from (move for move in moves if _defender_fault(game, game.defender, move) is None)
    yield TAKE


def _sets(game: Game, seat: int, most: int) -> Iterator[tuple[Card, ...]]:
    """The seat's sets of one rank that fit the table, of up to `most` cards."""
    ranks = {card.rank for card in game.table_cards}
    for rank, group in groupby(sorted(game.hands[seat]), key=lambda card: card.rank):
        if not ranks or rank in ranks:
            cards = tuple(group)
            for size in range(1, min(most, len(cards)) + 1):
                yield from combinations(cards, size)


class Obstacle(StrEnum):
    """Why no legal move plays a card, as a player would be told."""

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
