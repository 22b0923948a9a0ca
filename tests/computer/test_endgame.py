from dataclasses import replace
from random import Random

import pytest

from durak_bot.computer import choose_move
from durak_bot.computer.endgame import Prover, TooHard, narrow
from durak_bot.rules import TAKES_FOR_A_DRAW, format_cards, full_deck, legal_moves, view
from simulation.minimax import DRAW, WIN, Minimax
from tests.computer.games import ending, true_position


def never():
    return False


def perfect_result(game, move=None):
    """For seat 0, who is to move."""
    solver = Minimax(0, 100_000)
    return max(solver.after(game, one) for one in ([move] if move else legal_moves(game, 0)))


def small_endings(stock="", takes=0, **rules):
    rng = Random(1)
    deck = [card for card in full_deck() if 7 <= card.rank <= 9]
    for _ in range(25):
        cards = rng.sample(deck, 6)
        hands = format_cards(cards[:3]), format_cards(cards[3:])
        yield replace(ending(*hands, stock=stock, **rules), takes_in_a_row=takes)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"stock": "6S"},
        {"takes": TAKES_FOR_A_DRAW - 2},
        # Transfers allow circles, so the reference needs the end of the run to be near.
        {"transfer": True, "takes": TAKES_FOR_A_DRAW - 4},
        {"transfer": True, "show_trump": True, "takes": TAKES_FOR_A_DRAW - 4},
        {"throwers": "nobody"},
        {"draws": False},
    ],
    ids=["classic", "one card in stock", "near the draw", "transfer", "show", "simple", "no draws"],
)
def test_proofs_and_the_moves_made_from_them_match_plain_minimax(options):
    results = set()
    for game in small_endings(**options):
        result = perfect_result(game)
        results.add(result)
        position = true_position(game, 0)
        prover = Prover(position, 100_000, never)
        assert prover.can_force(position, draw_will_do=False) == (result == WIN)
        assert prover.can_force(position, draw_will_do=True) == (result >= DRAW)
        move = choose_move(view(game, 0), "hard", Random(1))
        assert perfect_result(game, move) == result
    assert len(results) > 1


def large_ending():
    game = ending("6H 7H 8D 9D 10C JC QH KD 7S", "6D 7C 8H 9C 10H JD QC KH 8S")
    return true_position(game, 0)


def test_a_proof_stops_when_its_work_is_used_up():
    with pytest.raises(TooHard):
        Prover(large_ending(), 50, never).can_force(large_ending(), draw_will_do=False)


def test_a_proof_stops_when_time_is_up():
    with pytest.raises(TooHard):
        Prover(large_ending(), 10**6, lambda: True).can_force(large_ending(), draw_will_do=False)


def test_an_ending_that_is_too_hard_leaves_every_play_open():
    position = large_ending()
    assert narrow(position, position.options(), 4, never) == position.options()
