from dataclasses import replace
from itertools import permutations, repeat
from random import Random

import pytest

from durak_bot.coach import Reason, Why
from durak_bot.coach.reasons import explain
from durak_bot.rules import Card, apply, parse_cards, parse_move, view
from simulation.arena import random_table
from tests.computer.games import ending, opening, positions_in_play
from tests.rules.book import play

LEAD = opening("7H 9D 9C KD 8S", "8H 10H 7S 7C")
LED = play(LEAD, "0 attack 7H")
PAIR_LED = play(opening("7H 7D KD", "8H 8D 10D QC"), "0 attack 7H 7D", "1 beat 7H 8H")
EIGHTS_KNOWN = replace(LED, shown=frozenset(parse_cards("6S 8S")))
OPEN = ending("AS AH 7D", "8D 9S")
TO_TRANSFER = play(opening("7H 9D 9C", "8H 7C 7S", transfer=True, show_trump=True), "0 attack 7H")
TAKING = play(opening("7H 7D KD", "8C 9C 10C"), "0 attack 7H", "1 take")
BEATEN = play(opening("7H 8D KD", "8H 9C 10C"), "0 attack 7H", "1 beat 7H 8H")
PAIR_HELD = play(opening("7H KD KC", "9H 9C QH"), "0 attack 7H")
TENS_GONE = replace(LED, discard=frozenset(parse_cards("10C 10D")))

CASES = [
    (ending("7H 7D", "8H 9D"), "attack 7H 7D", "attack 7H", Why.LAST_CARDS, "7H 7D", None),
    (
        play(opening("7H 7D KD", "8S 9C"), "0 attack 7H 7D"),
        *("take", "beat 7H 8S", Why.CANNOT_BEAT, "7H 7D", None),
    ),
    (LED, "take", "beat 7H 7S", Why.KEEPS_TRUMPS, "7S", None),
    (TO_TRANSFER, "show 7S", "transfer 7S", Why.KEEPS_TRUMPS, "7S", None),
    (BEATEN, "pass", "attack 8D", Why.KEEPS_CARDS, "8D", None),
    (OPEN, "attack AS", "attack 7D", Why.UNBEATABLE, "AS", 1),
    (OPEN, "attack AH", "attack 7D", Why.ONLY_A_TRUMP_BEATS, "AH", 1),
    (LEAD, "attack 9D", "attack 7H", Why.MORE_OF_THE_RANK, "9C", None),
    (TAKING, "attack 7D", "pass", Why.DEFENDER_IS_TAKING, "7D", 1),
    (PAIR_LED, "beat 7D 8D", "beat 7D 10D", Why.NO_NEW_RANK, "8D", None),
    (EIGHTS_KNOWN, "beat 7H 10H", "beat 7H 8H", Why.AVOIDS_KNOWN_CARDS, "8S", 0),
    (TO_TRANSFER, "transfer 7C", "beat 7H 8H", Why.PASSES_THE_ATTACK_ON, "", 0),
    (LED, "beat 7H 8H", "take", Why.BEATS_ALL, "7H", None),
    (LEAD, "attack 7H", "attack KD", Why.CHEAPEST_CARD, "7H", None),
    (BEATEN, "attack 8D", "pass", Why.MORE_TO_BEAT, "8D", 1),
    (LEAD, "attack 9D 9C", "attack 9D", Why.SHEDS_CARDS, "9D 9C", None),
    (PAIR_HELD, "beat 7H QH", "beat 7H 9H", Why.KEEPS_A_SET, "9H 9C", None),
    (opening("6C 8H KD", "7S 9S"), "attack KD", "attack 8H", Why.HARDER_TO_BEAT, "8H", 1),
    (TENS_GONE, "beat 7H 10H", "beat 7H 8H", Why.FEWER_TO_THROW_IN, "8H", None),
]


@pytest.mark.parametrize(("game", "move", "other", "code", "cards", "seat"), CASES)
def test_a_move_is_explained_against_another(game, move, other, code, cards, seat):
    reason = explain(view(game, game.waiting_for[0]), parse_move(move), parse_move(other))
    assert reason == Reason(code, parse_cards(cards), seat)


def test_every_reason_that_needs_no_search_has_a_position():
    searched = {Why.ONLY_MOVE, Why.WINS_BY_FORCE, Why.DRAWS_BY_FORCE}
    searched |= {Why.LOSES_BY_FORCE, Why.NOTHING_BETTER}
    assert {case[3] for case in CASES} == set(Why) - searched


def explained(game, move, other):
    return explain(view(game, game.waiting_for[0]), parse_move(move), parse_move(other))


def test_a_trump_that_the_next_card_needs_is_not_spared():
    game = play(opening("7H 7D KD", "8H 9S 10C"), "0 attack 7H 7D")
    assert explained(game, "beat 7H 8H", "beat 7H 9S").code == Why.CHEAPEST_CARD


def test_a_rank_that_the_next_card_needs_is_not_kept_out():
    game = play(opening("7H 7D 8C", "8H 10H 8D"), "0 attack 7H 7D")
    game = replace(game, shown=frozenset(parse_cards("6S 8C")))
    assert explained(game, "beat 7H 10H", "beat 7H 8H") == Reason(
        Why.KEEPS_CARDS, parse_cards("8H")
    )


def test_nothing_is_said_of_throwing_in_when_the_attacker_has_no_cards():
    game = play(opening("7H 7D", "8H 8D 10D QC"), "0 attack 7H 7D", "1 beat 7H 8H")
    assert explained(game, "beat 7D 8D", "beat 7D 10D").code == Why.CHEAPEST_CARD


def test_nothing_is_kept_for_later_if_the_others_may_all_go_out_in_this_bout():
    game = play(ending("7H 8C", "8H 9S", "7D"), "0 attack 7H", "1 beat 7H 8H")
    assert explained(game, "pass", "attack 8C") is None


def test_no_trump_is_spared_if_the_defender_may_go_out_before_the_last_draw():
    game = ending("7H 8S", "9H", stock="10D 6S")
    assert explained(game, "attack 7H", "attack 8S").code == Why.CHEAPEST_CARD


def test_taking_gets_rid_of_nothing():
    assert explained(TO_TRANSFER, "take", "show 7S") is None


def could_hold(game, seat, holder):
    hidden = set(game.stock).union(*game.hands) - game.hands[seat] - game.shown
    held = game.hands[holder]
    return held if held <= game.shown else held | hidden


def is_true(reason, game, seat, move, other):
    """Judged with every hand open, and by what the engine does."""
    cards, after = set(reason.cards), apply(game, seat, move)
    theirs = game.hands[seat if reason.seat is None else reason.seat]
    beaters = [own for own in theirs for card in cards if own.beats(card, game.trump)]
    table_ranks, ranks = {card.rank for card in game.table_cards}, {card.rank for card in cards}
    match reason.code:
        case Why.LAST_CARDS:
            return not after.hands[seat] and not game.stock
        case Why.CANNOT_BEAT:
            return cards == set(game.unbeaten) and not any(
                all(own.beats(card, game.trump) for own, card in zip(answer, cards, strict=True))
                for answer in permutations(set(beaters), len(cards))
            )
        case Why.KEEPS_TRUMPS:
            return cards <= after.hands[seat] and {card.suit for card in cards} == {game.trump}
        case Why.KEEPS_CARDS:
            return cards and cards <= after.hands[seat] & set(other.played)
        case Why.UNBEATABLE:
            return reason.seat == game.defender and not beaters
        case Why.ONLY_A_TRUMP_BEATS:
            return reason.seat == game.defender and all(c.suit == game.trump for c in beaters)
        case Why.MORE_OF_THE_RANK:
            return any(cards.issuperset(m.cards) for m in view(after, seat).legal)
        case Why.DEFENDER_IS_TAKING:
            return game.taking and reason.seat == game.defender
        case Why.NO_NEW_RANK:
            return ranks <= table_ranks
        case Why.AVOIDS_KNOWN_CARDS:
            let_in = {card.rank for card in apply(game, seat, other).table_cards}
            return cards <= theirs and ranks <= let_in - {card.rank for card in after.table_cards}
        case Why.PASSES_THE_ATTACK_ON:
            return after.defender == reason.seat != seat
        case Why.BEATS_ALL:
            return cards == set(game.table_cards) and (
                len(game.unbeaten) == 1
                or any(
                    all(map(Card.beats, answer, after.unbeaten, repeat(game.trump)))
                    for answer in permutations(after.hands[seat], len(after.unbeaten))
                )
            )
        case Why.KEEPS_A_SET:
            return len(cards) > 1 == len(ranks) and cards <= after.hands[seat]
        case Why.MORE_TO_BEAT:
            return reason.seat == after.defender and cards <= set(after.unbeaten)
        case Why.HARDER_TO_BEAT:
            pool = could_hold(game, seat, reason.seat)
            own, rival = (
                sum(c.beats(m.played[0], game.trump) for c in pool) for m in (move, other)
            )
            return own < rival and cards == set(other.played)
        case Why.FEWER_TO_THROW_IN:
            throwers = replace(game, passed=frozenset()).throwers
            out = set().union(*(could_hold(game, seat, thrower) for thrower in throwers))
            own, rival = (sum(c.rank == m.played[0].rank for c in out) for m in (move, other))
            return own < rival and cards == set(other.played)
        case Why.CHEAPEST_CARD:
            rivals = [c for m in view(game, seat).legal if m.kind == move.kind for c in m.played]
            return (
                min(c.cost(game.trump)[:2] for c in rivals) == move.played[0].cost(game.trump)[:2]
            )
        case Why.SHEDS_CARDS:
            return cards and cards == game.hands[seat] - after.hands[seat]


def test_every_reason_given_in_play_is_true():
    met = set()
    for seed in range(25):
        rng = Random(seed)
        for game, seat in positions_in_play(*random_table(rng), seed):
            seen = view(game, seat)
            pairs = list(permutations(seen.legal, 2))
            for move, other in rng.sample(pairs, min(4, len(pairs))):
                if (reason := explain(seen, move, other)) is None:
                    continue
                assert is_true(reason, game, seat, move, other), (game, move, other, reason)
                met.add(reason.code)
    assert met == {case[3] for case in CASES}
