import pytest

from durak_bot.rules import Misdeal, Rules, Suit, deal, full_deck, parse_card, parse_cards, view
from tests.rules.book import hand, roles

LOW = "6H 7H 8D 9C 10C JD"
HIGH = "7D 8H 9D QC KC AH"
THIRD = "7C 8C 9H 10H QD KD"


def stacked(*tops, size=36):
    """A deck that starts with these cards."""
    top = parse_cards(" ".join(tops))
    return top + tuple(card for card in full_deck(size) if card not in top)


def test_cards_are_dealt_in_blocks_of_six_from_seat_zero():
    game = deal(stacked(LOW, HIGH), 2)
    assert (hand(game, 0), hand(game, 1)) == (LOW, HIGH)


def test_the_next_card_names_trumps_and_goes_under_the_stock():
    game = deal(stacked(LOW, HIGH, "AS 10D"), 2)
    assert game.trump == Suit.SPADES
    assert (str(game.stock[0]), str(game.stock[-1]), len(game.stock)) == ("10D", "AS", 24)


@pytest.mark.parametrize(("size", "players"), [(36, 6), (24, 4)])
@pytest.mark.parametrize("last_fool", [None, 1])
def test_with_no_stock_the_dealer_shows_and_keeps_the_trump_card(size, players, last_fool):
    deck = full_deck(size)
    game = deal(deck, players, Rules(deck_size=size), last_fool)
    dealer = players - 1 if last_fool is None else last_fool
    assert (game.stock, game.trump_card) == ((), deck[-1])
    assert view(game, None).known[dealer] == {deck[-1]}


@pytest.mark.parametrize(
    "lopsided",
    ["10H JH QH 6D 10D AD", "6S 7S 8S 6C 7C 8C", "6S 7S 8S 9S 10S AD"],
    ids=["all red", "all black", "five of a suit"],
)
def test_a_lopsided_hand_is_redealt_unless_the_house_says_otherwise(lopsided):
    deck = stacked(LOW, lopsided)
    with pytest.raises(Misdeal):
        deal(deck, 2)
    assert deal(deck, 2, Rules(redeal=False)).hands[1] == set(parse_cards(lopsided))


def test_four_of_a_suit_is_no_misdeal():
    assert hand(deal(stacked("6S 7S 8S 9S KD AD", LOW), 2), 0) == "6S 7S 8S 9S KD AD"


@pytest.mark.parametrize(("trump", "expected"), [("QH", (0, 1)), ("AD", (1, 2)), ("AC", (2, 0))])
def test_the_lowest_trump_attacks_first(trump, expected):
    assert roles(deal(stacked(LOW, HIGH, THIRD, trump), 3)) == expected


def test_with_no_trump_dealt_the_lowest_rank_attacks():
    assert deal(stacked(HIGH, LOW, "AS"), 2).attacker == 1


@pytest.mark.parametrize("hands", [(HIGH, THIRD), (THIRD, HIGH)])
def test_a_tie_for_lowest_rank_goes_to_whoever_was_dealt_first(hands):
    assert deal(stacked(*hands, "AS"), 2).attacker == 0


def test_the_last_fool_deals_and_defends_first():
    game = deal(stacked(LOW, HIGH, THIRD), 3, last_fool=0)
    assert [hand(game, seat) for seat in (1, 2, 0)] == [LOW, HIGH, THIRD]
    assert roles(game) == (2, 0)


def test_a_fool_who_does_not_defend_has_the_player_on_the_left_attack():
    game = deal(stacked(LOW, HIGH, THIRD), 3, Rules(fool_defends=False), last_fool=0)
    assert roles(game) == (1, 2)


@pytest.mark.parametrize(
    ("deck", "players", "last_fool", "message"),
    [
        (full_deck(), 1, None, "1 players cannot play"),
        (full_deck(), 7, None, "7 players cannot play"),
        (full_deck(), 2, 2, "seat from 0 to 1"),
        (full_deck()[1:], 2, None, "lacks 6S"),
        ((*full_deck()[1:], parse_card("AC")), 2, None, "repeats AC"),
        ((*full_deck(), parse_card("2C")), 2, None, "should not hold 2C"),
    ],
)
def test_an_impossible_deal_is_refused(deck, players, last_fool, message):
    with pytest.raises(ValueError, match=message):
        deal(deck, players, last_fool=last_fool)
