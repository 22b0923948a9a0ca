from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from durak_bot.rules import Pair, Rules, Suit, full_deck, parse_card, parse_cards, view
from durak_bot.screens.picture import Labels, Scene, draw
from durak_bot.screens.picture.drawing import TABLE_HEIGHT, WIDTH
from durak_bot.screens.picture.seats import seat_centres
from tests.rules.book import play, position, random_record

LABELS = Labels("JQKA", "attacks", "defends", "takes", "out", "durak", "Draw", "trump")
NAMES = ("Anna", "Борис", "W" * 20, "Оксана 🌻", "محمد", "李小龙", "שרה", "W" * 20)
GAME = play(
    position("JH 7D KD", "QH 9D 9C", "7C 8D", "8C JD", stock="AH AS", discard="6H 6D"),
    "0 attack JH",
)
BOARD = view(GAME, None)


def picture(seen, labels=LABELS, **more):
    return draw(Scene(seen, NAMES[: seen.players], labels, **more))


def opened(jpeg):
    return Image.open(BytesIO(jpeg))


@pytest.mark.parametrize("players", range(2, 9))
def test_a_game_is_drawn_from_deal_to_result_in_small_jpegs(players):
    rules = Rules(deck_size=52, teams=players in (4, 8))
    games = list(random_record(players, players, rules).positions())
    for game in (*games[::40], games[-1]):
        for seat in (None, game.defender):
            jpeg = picture(view(game, seat))
            assert (opened(jpeg).format, opened(jpeg).width) == ("JPEG", WIDTH)
            assert len(jpeg) < 60_000


@pytest.mark.parametrize(
    "change",
    [
        {"attacker": 2},
        {"defender": 3},
        {"taking": True},
        {"hand_sizes": (2, 3, 2, 30)},
        {"out": frozenset({3})},
        {"stock_size": 1},
        {"discard": frozenset(parse_cards("6H 6D 6C 6S"))},
        {"trump_card": parse_card("KS")},
        {"table": (Pair(*parse_cards("JH QH")),)},
        {"rules": Rules(teams=True)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_board_shows_what_is_public(change):
    assert picture(replace(BOARD, **change)) != picture(BOARD)


def test_the_board_hides_passes_and_remembered_cards():
    telling = replace(BOARD, passed=frozenset({0, 2}), known=GAME.hands)
    assert picture(telling) == picture(BOARD)


def test_the_trump_suit_is_shown_when_the_stock_is_gone():
    bare = replace(BOARD, stock_size=0, table=())
    trumps = [parse_card(f"6{suit.letter}") for suit in Suit]
    assert len({picture(replace(bare, trump_card=card)) for card in trumps}) == 4


def test_a_seat_played_by_the_computer_is_marked():
    assert picture(BOARD, computers=frozenset({2})) != picture(BOARD)


def test_court_cards_take_the_letters_of_the_language():
    assert picture(BOARD, replace(LABELS, ranks="ВДКТ")) != picture(BOARD)


def test_each_ending_looks_different():
    endings = [replace(BOARD, is_over=True, fools=fools) for fools in [(), (0,), (1,), (1, 3)]]
    assert len(set(map(picture, endings))) == 4


def test_playable_cards_stand_out():
    seen = view(GAME, 1)
    assert picture(seen) != picture(replace(seen, legal=seen.legal[-1:]))


@pytest.mark.parametrize("size", [1, 6, 12, 13, 30, 46])
def test_every_card_of_a_hand_can_be_seen(size):
    hand = full_deck(52)[:size]
    seen = replace(view(GAME, 2), hand=hand)
    before = opened(picture(seen))
    assert before.height > TABLE_HEIGHT
    for index, card in enumerate(hand):
        swapped = (*hand[:index], card._replace(rank=14), *hand[index + 1 :])
        change = ImageChops.difference(before, opened(picture(replace(seen, hand=swapped))))
        assert sum(change.convert("L").histogram()[80:]) > 100, card


@pytest.mark.parametrize("players", range(2, 9))
def test_seats_run_clockwise_with_the_viewer_at_the_bottom(players):
    for seat in range(players):
        centres = seat_centres(replace(BOARD, seat=seat, hand_sizes=(6,) * players))
        assert centres[seat][1] > TABLE_HEIGHT / 2
        start = centres.index(min(centres, key=lambda centre: centre[::-1]))
        top = sorted(c for c in centres if c[1] < TABLE_HEIGHT / 2)
        bottom = sorted(c for c in centres if c[1] > TABLE_HEIGHT / 2)
        assert centres[start:] + centres[:start] == top + bottom[::-1]


def test_a_scene_needs_a_name_for_each_seat():
    with pytest.raises(ValueError, match="1 names for 4 seats"):
        Scene(BOARD, ("Anna",), LABELS)


def test_labels_need_four_court_letters():
    with pytest.raises(ValueError, match="four letters"):
        replace(LABELS, ranks="JQK")
