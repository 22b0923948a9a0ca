"""Which moves are legal, and why the others are not."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations, groupby

from .cards import Card
from .game import Game
from .moves import PASS, TAKE, Move, MoveKind


class Reason(StrEnum):
    GAME_OVER = "game_over"
    NO_SUCH_SEAT = "no_such_seat"
    NOT_IN_HAND = "not_in_hand"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_DEFENDER = "not_defender"
    MIXED_RANKS = "mixed_ranks"
    RANK_NOT_ON_TABLE = "rank_not_on_table"
    OVER_CAP = "over_cap"
    ALREADY_TAKING = "already_taking"
    NOTHING_TO_BEAT = "nothing_to_beat"
    DOES_NOT_BEAT = "does_not_beat"
    TRANSFER_OFF = "transfer_off"
    TRANSFER_TOO_LATE = "transfer_too_late"
    TRANSFER_TARGET_SHORT = "transfer_target_short"
    CANNOT_PASS_YET = "cannot_pass_yet"
    SHOW_OFF = "show_off"
    NOT_A_TRUMP = "not_a_trump"
    ALREADY_SHOWN = "already_shown"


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


def legal_moves(game: Game, seat: int) -> list[Move]:
    """Every move that `apply` accepts from this seat, in a fixed order."""
    if game.is_over:
        return []
    if seat == game.defender:
        return list(_defences(game)) if game.defender_is_thinking else []
    if seat not in game.right_holders:
        return []
    moves = [Move(MoveKind.ATTACK, cards) for cards in _sets(game, seat, game.room)]
    if game.table and not game.defender_is_thinking:
        moves.append(PASS)
    return moves


def _defences(game: Game) -> Iterator[Move]:
    hand = sorted(game.hands[game.defender])
    for attack in game.unbeaten:
        for card in hand:
            if card.beats(attack, game.trump):
                yield Move(MoveKind.BEAT, (attack, card))
    if game.rules.transfer:
        sets = list(_sets(game, game.defender, len(hand)))
        moves = [Move(MoveKind.TRANSFER, cards) for cards in sets]
        moves += [Move(MoveKind.SHOW, cards) for cards in sets if len(cards) == 1]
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
