"""Epaulettes: the lowest cards of the deck, left on a fool by the last attack."""

from .bout import BoutEnd
from .cards import full_deck
from .game import Game, unbeaten_of

_SHOULDERS = 2


def epaulettes(game: Game, last_bout: BoutEnd) -> dict[int, int]:
    """How many each fool of a finished game wears, from 0 to 2. A draw has no fools."""
    lowest = full_deck(game.rules.deck_size)[0].rank
    count = min(_SHOULDERS, sum(card.rank == lowest for card in unbeaten_of(last_bout.table)))
    return {fool: count if fool == last_bout.defender else 0 for fool in game.fools}
