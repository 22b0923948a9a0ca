from itertools import product

import pytest

from durak_bot.computer.bits import BEATERS, PLAIN, SAME_RANK, deck_bits, split, to_bits
from durak_bot.rules import Suit, full_deck

DECK = full_deck(52)


@pytest.mark.parametrize("trump", Suit)
def test_the_tables_agree_with_the_cards(trump):
    bit = {card: to_bits([card], trump) for card in DECK}
    for card, other in product(DECK, DECK):
        index = bit[card].bit_length()
        assert bool(BEATERS[index] & bit[other]) == other.beats(card, trump)
        assert bool(SAME_RANK[index] & bit[other]) == (other.rank == card.rank)
        assert bool(PLAIN & bit[card]) == (card.suit != trump)


@pytest.mark.parametrize(("trump", "size"), list(product(Suit, (24, 36, 52))))
def test_a_deck_splits_into_its_cards_cheapest_first(trump, size):
    by_cost = sorted(full_deck(size), key=lambda card: card.cost(trump))
    assert split(deck_bits(size)) == [to_bits([card], trump) for card in by_cost]
