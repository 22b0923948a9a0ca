import pytest

from durak_bot.rules import Suit, full_deck, parse_card, parse_move


def test_every_card_survives_its_text_form():
    assert tuple(parse_card(str(card)) for card in full_deck(52)) == full_deck(52)


@pytest.mark.parametrize(
    "text", ["attack 8S 8H", "beat 10S 8S", "transfer 8D", "show 8H", "take", "pass"]
)
def test_a_move_survives_its_text_form(text):
    assert str(parse_move(text)) == text


def test_case_spacing_and_the_order_of_a_set_do_not_matter():
    assert parse_move("  Attack 8h\t8s ") == parse_move("attack 8S 8H")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a move"),
        ("fold", "is not a move"),
        ("attack", "one to four cards"),
        ("attack 1S", "is not a card"),
        ("beat 8S", "the attacking card and the defending card"),
        ("show 8S 8H", "one card"),
        ("take 8S", "no cards"),
    ],
)
def test_a_malformed_move_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse_move(text)


@pytest.mark.parametrize(
    ("defence", "attack", "beats"),
    [
        ("9H", "8H", True),
        ("AH", "KH", True),
        ("7H", "8H", False),
        ("AD", "8H", False),
        ("6S", "AH", True),
        ("AH", "6S", False),
        ("7S", "6S", True),
        ("6S", "7S", False),
    ],
)
def test_a_card_is_beaten_by_a_higher_one_of_its_suit_or_by_a_trump(defence, attack, beats):
    assert parse_card(defence).beats(parse_card(attack), Suit.SPADES) is beats
