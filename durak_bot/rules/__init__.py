"""The game of Durak: pure, immutable, and built on the standard library alone."""

from .bout import TAKES_FOR_A_DRAW, BoutEnd, apply, bout_end, epaulettes
from .cards import Card, Suit, format_cards, full_deck, parse_card, parse_cards
from .dealing import Misdeal, deal
from .game import Game, Pair
from .house import HAND_SIZE, MIN_PLAYERS, RULE_CHOICES, Rules
from .legality import IllegalMove, Obstacle, Reason, legal_moves, why_illegal, why_unplayable
from .moves import PASS, TAKE, Move, MoveKind, parse_move
from .records import BadRecord, Record, RecordedBout
from .shuffle import Shuffle
from .snapshots import from_snapshot, to_snapshot
from .views import View, view

__all__ = [
    "HAND_SIZE",
    "MIN_PLAYERS",
    "PASS",
    "RULE_CHOICES",
    "TAKE",
    "TAKES_FOR_A_DRAW",
    "BadRecord",
    "BoutEnd",
    "Card",
    "Game",
    "IllegalMove",
    "Misdeal",
    "Move",
    "MoveKind",
    "Obstacle",
    "Pair",
    "Reason",
    "Record",
    "RecordedBout",
    "Rules",
    "Shuffle",
    "Suit",
    "View",
    "apply",
    "bout_end",
    "deal",
    "epaulettes",
    "format_cards",
    "from_snapshot",
    "full_deck",
    "legal_moves",
    "parse_card",
    "parse_cards",
    "parse_move",
    "to_snapshot",
    "view",
    "why_illegal",
    "why_unplayable",
]
