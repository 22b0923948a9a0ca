from collections import Counter
from random import Random

import pytest

from durak_bot.computer.bits import deck_bits, to_bits
from durak_bot.computer.memory import Memory
from durak_bot.rules import Rules, parse_cards, view
from tests.computer.games import ending, positions_in_play


@pytest.mark.parametrize(
    ("players", "rules"), [(2, Rules()), (6, Rules()), (3, Rules(deck_size=52, transfer=True))]
)
def test_a_sampled_deal_agrees_with_everything_the_seat_has_seen(players, rules):
    rng = Random(1)
    for game, seat in positions_in_play(players, rules, seed=1):
        deal = Memory(view(game, seat)).sample(rng)
        piles = [*deal.hands, *deal.stock, deal.table, to_bits(game.discard, game.trump)]
        assert sum(piles) == deck_bits(rules.deck_size)
        assert sum(pile.bit_count() for pile in piles) == rules.deck_size
        assert deal.hands[seat] == to_bits(game.hands[seat], game.trump)
        for sampled, real in zip(deal.hands, game.hands, strict=True):
            assert sampled.bit_count() == len(real)
            assert not to_bits(real & game.shown, game.trump) & ~sampled
        assert len(deal.stock) == len(game.stock)
        assert sum(deal.stock[:1]) == to_bits(game.stock[-1:], game.trump)


def test_late_in_the_game_an_unseen_trump_is_likelier_in_a_hand_than_in_the_stock():
    game = ending("9D", "7H", stock="AS 6S")
    memory, rng = Memory(view(game, 0)), Random(1)
    held = Counter(memory.sample(rng).hands[1] for _ in range(200))
    ace, seven = (to_bits([card], game.trump) for card in parse_cards("AS 7H"))
    assert held[ace] > 3 * held[seven] > 0
