import pytest

from durak_bot.rules import parse_cards, view
from tests.rules.book import play, position

GAME = position("7H 6S AD 9C", "8H 9H", stock="KH AS")


def test_a_player_sees_their_own_hand_cheapest_first_and_only_counts_of_the_rest():
    seen = view(GAME, 0)
    assert seen.hand == parse_cards("7H 9C AD 6S")
    assert (seen.hand_sizes, seen.stock_size, seen.known) == ((4, 2), 2, (set(), set()))


def test_a_spectator_has_no_hand_and_no_moves():
    assert (view(GAME, None).hand, view(GAME, None).legal) == ((), ())


def test_cards_that_were_picked_up_are_known_and_drawn_cards_are_not():
    game = play(GAME, "0 attack 7H", "1 take", "0 pass")
    known = view(game, None).known
    assert known[1] == set(parse_cards("7H"))
    assert known[0].isdisjoint(parse_cards("KH"))


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_does_not_exist_has_no_view(seat):
    with pytest.raises(ValueError, match="no seat"):
        view(GAME, seat)
