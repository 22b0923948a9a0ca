import re
from dataclasses import replace
from random import Random

import pytest

from durak_bot.chat.features.board import board
from durak_bot.language.words import words_for
from durak_bot.rules import Rules, format_cards, full_deck, legal_moves, parse_move
from durak_bot.table import flow
from durak_bot.table.deal import Event
from durak_bot.table.seats import Standing
from tests.chat.features.scenes import buttons, hand_of, labels, seen
from tests.rules.book import play, position, random_record
from tests.table.tables import changing, table_of

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
GAMES = [
    random_record(1, 3),
    random_record(2, 3, Rules(transfer=True, throw_in="anyone", deck_size=24)),
    random_record(3, 4, Rules(teams=True, throwers="neighbours", deck_size=24)),
]


def is_card(key):
    return CARD.fullmatch(key.label.removeprefix("✓ ")[:-1])


def test_a_defenders_hand_tells_all_that_the_move_needs():
    start = position("8H 8D 7C", "10H 6C KC 9D AS", "QD JD", stock="9C 7S")
    events = [Event(0, "throw_in", parse_move("attack 8D"))]
    table = table_of(play(start, "0 attack 8H", "1 beat 8H 10H", "0 attack 8D"), events=events)

    hand = hand_of(table, 1)

    assert hand.text.replace("\u00a0", " ").splitlines() == [
        "<b>Family</b>",
        "Trump ♠️ (7♠️) · stock 2",
        "⚔ Mum 1 → 🛡 <b>You</b> 4 · Ira 2",
        "",
        "Mum: 8♥️ ← 10♥️",
        "Mum: <b>8♦️</b> ← ?",
        "",
        "Mum threw in 8♦️.",
        "👉 <b>Beat it or take.</b>",
    ]
    assert [[button.label for button in row] for row in hand.keyboard] == [
        ["Take 3 cards"],
        ["6♣️", "✓ 9♦️", "K♣️", "✓ A♠\ufe0e"],
        ["Picture", "Menu"],
    ]


@pytest.mark.parametrize("record", GAMES)
def test_colours_mark_exactly_what_can_be_played_and_no_button_is_blank(record):
    words = words_for("en")
    for game in list(record.positions())[:-1]:
        table = table_of(game)
        for seat in set(range(game.players)) - game.out:
            hand, legal = hand_of(table, seat), legal_moves(game, seat)
            kinds = {move.kind for move in legal}
            playable = {words.card(card) for move in legal for card in move.played}
            cards = [b for b in buttons(hand) if is_card(b)]
            in_order = sorted(game.hands[seat], key=lambda c: (c.suit == game.trump, c))
            assert [(b.label.replace("\ufe0e", "\ufe0f"), b.style) for b in cards] == [
                (f"✓ {card}", "success") if card in playable else (card, None)
                for card in map(words.card, in_order)
            ]
            assert len(labels(hand, "danger")) == ("take" in kinds)
            assert len(labels(hand, "primary")) == ("pass" in kinds)
            assert all(any(map(str.isalnum, button.label)) for button in buttons(hand))
            for button in buttons(hand):
                assert bool(button.style) == button.data.startswith(("m:", "c:"))
                if button.data.startswith("m:"):
                    assert parse_move(button.data.split(":")[-1]) in legal


@pytest.mark.parametrize("record", GAMES)
def test_no_screen_changes_when_the_cards_that_it_must_not_show_change_places(record):
    words = words_for("en")
    for game in list(record.positions())[::3]:
        hidden = [seat for seat in (1, 2) if game.hands[seat] - game.shown]
        if len(hidden) < 2:
            continue
        pair = {min(game.hands[seat] - game.shown) for seat in hidden}
        hands = tuple(cards ^ pair if s in hidden else cards for s, cards in enumerate(game.hands))
        stock = (*reversed(game.stock[:-1]), *game.stock[-1:])
        real, other = table_of(game), table_of(replace(game, hands=hands, stock=stock))
        assert hand_of(real, 0) == hand_of(other, 0)
        assert hand_of(real, 1) != hand_of(other, 1)
        assert board(words, seen(real), "bot") == board(words, seen(other), "bot")


@pytest.mark.parametrize("record", GAMES)
def test_within_a_bout_nobody_elses_move_shifts_a_card(record):
    table, places = table_of(next(record.positions())), {}
    for mover, move in record.moves[:-1]:
        for seat, held in enumerate(table.game.hands):
            for from_bottom, row in enumerate(reversed(hand_of(table, seat).keyboard)):
                for column, key in enumerate(row):
                    if card := is_card(key):
                        place = from_bottom, column, len(row)
                        assert places.setdefault((table.game.bout, held, card[0]), place) == place
        table = flow.play(table, mover, move, 0, Random(0))
    assert len(places) > 50


def test_a_computers_seat_shows_the_level_that_plays():
    table = changing(table_of(position("8H", "9H")), 1, person=None, level="hard")

    assert "Bot (hard) 1" in hand_of(table, 0).text.replace("\u00a0", " ")


def test_a_rank_has_one_set_the_largest_and_it_drops_the_trump_first():
    hands = "8S 8H 8D 9S 9C QD"
    roomy, tight = (table_of(position(hands, other)) for other in ("6C 7C JC", "6C 7C"))

    def sets(table):
        return [
            text for text in labels(hand_of(table, 0), "success") if len(CARD.findall(text)) > 1
        ]

    assert sets(roomy) == ["✓ 8♠\ufe0e 8♥️ 8♦️", "✓ 9♠\ufe0e 9♣\ufe0e"]
    assert sets(tight) == ["✓ 8♥️ 8♦️", "✓ 9♠\ufe0e 9♣\ufe0e"]


@pytest.mark.parametrize(("deck", "size"), [(36, 30), (52, 46)])
def test_a_huge_hand_is_all_there_on_a_legal_keyboard(deck, size):
    cards = full_deck(deck)
    table = table_of(
        position(format_cards(cards[:size]), format_cards(cards[size:]), deck_size=deck)
    )

    hand = hand_of(table, 0)

    assert len({text for text in labels(hand, "success") if len(CARD.findall(text)) == 1}) == size
    assert len(buttons(hand)) <= 100 and max(map(len, hand.keyboard)) <= 8


def test_a_take_stays_in_sight_however_much_is_thrown_in_after_it():
    start = position("8H 8D 8C 8S", "6C 7C 9C 10C", "QD")
    events = [Event(0, "throw_in", parse_move(f"attack {card}")) for card in ("8D", "8C")]
    table = table_of(
        play(start, "0 attack 8H", "1 take", "0 attack 8D", "0 attack 8C"), events=events
    )

    assert "Dad takes." in hand_of(table, 0).text
    assert "Dad takes." in board(words_for("en"), seen(table), "bot").caption


def test_an_absent_players_only_coloured_button_brings_them_back():
    table = changing(table_of(position("8H 9D", "6C 7C")), 0, standing=Standing.AWAY)

    coloured = [(b.label, b.style) for b in buttons(hand_of(table, 0)) if b.style]

    assert coloured == [("I'm back", "primary")]


def test_a_board_cannot_be_drawn_from_a_players_view():
    with pytest.raises(ValueError, match="spectator"):
        board(words_for("en"), seen(table_of(position("8H", "6C")), 0), "bot")
