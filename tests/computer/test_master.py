import subprocess
import sys
from math import inf
from pathlib import Path
from random import Random

import pytest

from durak_bot.coach import puzzle
from durak_bot.computer.best_first import searched_risks
from durak_bot.computer.evaluation import RISK_OF_A_DRAW, settled_risk
from durak_bot.computer.lookahead import judge, try_out
from durak_bot.computer.master import master_move
from durak_bot.computer.network import network_file
from durak_bot.computer.normal import normal_play
from durak_bot.computer.position import to_play
from durak_bot.rules import Rules, view
from simulation.arena import Player, play, shuffled_deal
from tests.computer.games import ending, opening, positions_in_play, true_position
from tests.rules import book


def never():
    return False


def choice(game):
    return str(master_move(view(game, game.waiting_for[0]), Random(1), never))


def test_the_shipped_networks_are_under_two_megabytes():
    assert sum(network_file(name).stat().st_size for name in ("duel", "crowd")) < 2 * 10**6


def test_the_shipped_network_knows_a_good_hand_from_a_bad_one():
    def risk(*hands):
        position = true_position(opening(*hands), 0)
        return min(judge(position, position.options()).values())

    rich, poor = "AS KS QS AH AD AC", "6H 7D 8C 9H 10D 7C"
    assert risk(rich, poor) + 0.25 < risk(poor, rich)


def test_it_does_not_spend_a_trump_where_a_plain_card_will_do():
    game = book.play(opening("7H 8C 9D 10C JH QD", "AS KS 10H JD QC 7C"), "0 attack 7H")
    assert choice(game) == "beat 7H 10H"


def test_it_solves_the_ending():
    assert choice(ending("7H AS", "8H 9D")) == "attack AS"


def test_a_line_that_is_played_out_is_worth_its_result():
    position = true_position(ending("7H AS", "8H 9D"), 0)
    assert list(try_out([position], position.options(), inf).values()) == [[RISK_OF_A_DRAW], [0]]


def test_without_draws_a_line_is_lost_by_its_last_defender():
    position = true_position(ending("7H", "8H", draws=False), 0)
    assert list(try_out([position], position.options(), inf).values()) == [[0]]
    position.make(position.options()[0])
    assert list(try_out([position], position.options(), inf).values()) == [[1], [1]]


def test_the_same_random_numbers_give_the_same_move():
    for game, seat in list(positions_in_play(3, Rules(), seed=1))[:10]:
        seen = view(game, seat)
        assert master_move(seen, Random(7), never) == master_move(seen, Random(7), never)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(teams=True),
        Rules(deck_size=52),
        Rules(throwers="nobody"),
        Rules(transfer=True, show_trump=True),
    ],
)
def test_under_any_rules_the_network_alone_is_the_fool_less_often_than_normal(rules):
    rng, risks = Random(1), []
    for _ in range(40):
        game = shuffled_deal(4, rules, rng)
        position = true_position(game, game.attacker)
        while (risk := settled_risk(position, 0)) is None:
            if rules.side(position.mover):
                position.make(normal_play(position))
            else:
                judged = judge(position, position.options())
                position.make(min(judged, key=judged.get))
        risks.append(risk)
    assert sum(risks) / len(risks) < 0.7 * (0.5 if rules.teams else 0.25)


def test_a_partner_who_is_out_still_loses_with_their_team():
    game = ending("7H", "8H 9D", "6D 6C", "AS", teams=True)
    position = true_position(book.play(game, "0 attack 7H"), 1)
    position.make(position.options()[0])
    assert 0 not in position.seating.holders
    assert settled_risk(position, 0) is None


def test_the_search_of_a_large_ending_finds_wins_that_a_glance_misses():
    found = {"glance": 0, "search": 0}
    for number in range(1, 60):
        position = true_position(puzzle(number).game, 0)
        wins = {to_play(move, puzzle(number).game.trump) for move in puzzle(number).solutions}
        glance, search = judge(position, position.options()), searched_risks(position, 150, never)
        found["glance"] += min(glance, key=glance.get) in wins
        found["search"] += min(search, key=search.get) in wins
    assert found["search"] > max(found["glance"], 50)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_it_plays_a_whole_game_legally(players):
    rng = Random(players)
    game = shuffled_deal(players, Rules(transfer=True, throw_in="anyone"), rng)
    assert play(game, [Player("master"), *[Player("normal")] * (players - 1)], rng).is_over


BOT = """
import asyncio, sys
from durak_bot.computer import Thinker
from durak_bot.computer.master import master_move
from durak_bot.rules import deal, full_deck, view
from random import Random

async def main():
    thinker, game = Thinker(answer_seconds=120), deal(full_deck(), 2)
    print(await thinker.run(master_move, view(game, game.attacker), Random(1), bool))
    await thinker.close()

asyncio.run(main())
sys.exit("numpy" in sys.modules)
"""


def test_only_the_search_process_loads_numpy():
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-c", BOT], cwd=root, capture_output=True, text=True)
    assert (result.returncode, result.stdout.split()[:1], result.stderr) == (0, ["attack"], "")
