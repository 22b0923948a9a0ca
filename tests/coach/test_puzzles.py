import hashlib
from functools import lru_cache
from random import Random

import pytest

from durak_bot.coach import Mistake, Reason, Why, puzzle, review
from durak_bot.coach.exercises import UNTRIED, Attempt, Exercise, TooLarge, play
from durak_bot.coach.puzzles import GRADES, PUZZLES_FILE, number_on
from durak_bot.computer import choose_move
from durak_bot.computer.endgame import Prover
from durak_bot.computer.memory import Memory
from durak_bot.rules import Rules, legal_moves, parse_move, view
from simulation import puzzles
from simulation.arena import Player
from simulation.minimax import WIN, Minimax
from simulation.recording import record_game
from tests.computer.games import opening

COUNT = puzzles.WEEKS * GRADES


def begun(number):
    return Attempt(Exercise.of_puzzle(puzzle(number)))


@lru_cache(maxsize=1)
def second_solver(_start):
    """One for a whole exercise, since it remembers the positions that it has solved."""
    return Minimax(0, 10**6)


def winning_moves(attempt):
    solver = second_solver(attempt.exercise.game)
    return [move for move in attempt.legal if solver.after(attempt.games[-1], move) == WIN]


def test_a_number_always_means_the_same_puzzle():
    lines = PUZZLES_FILE.read_text().split()
    assert hashlib.sha256(" ".join(lines).encode()).hexdigest()[:16] == "c144f9f055721dd3"
    assert len({puzzle(n).game for n in range(1, COUNT + 1)}) == COUNT >= 730
    assert puzzle(COUNT + 3).game == puzzle(3).game
    with pytest.raises(ValueError, match="from 1"):
        puzzle(0)


def test_each_has_one_idea_and_fools_normal():
    for each in map(puzzle, range(1, COUNT + 1)):
        game = each.game
        assert (game.players, game.stock, game.waiting_for) == (2, (), [0])
        assert set.intersection(*(set(move.cards) for move in each.solutions))
        assert choose_move(view(game, 0), "normal", Random(1)) not in each.solutions


def test_they_get_harder_from_monday_to_sunday():
    def difficulty(number):
        position = Memory(view(puzzle(number).game, 0)).imagine()
        return puzzles.difficulty(position, Prover(position, 10**6, is_late=bool))

    for monday in range(1, COUNT, 20 * GRADES):
        week = [difficulty(monday + day) for day in range(GRADES)]
        assert week == sorted(week) and week[0] < week[-1]
    first_of_2027 = 20_819  # a Friday
    assert [puzzle(number_on(first_of_2027 + day)).grade for day in range(4)] == [5, 6, 7, 1]


def test_the_second_solver_confirms_a_sample_and_can_refute():
    assert all(puzzles.is_confirmed(puzzle(n)) for n in range(1, COUNT, 29))
    first = puzzle(1)
    wrong = next(m for m in legal_moves(first.game, 0) if m not in first.solutions)
    assert not puzzles.is_confirmed(type(first)(1, first.game, (*first.solutions, wrong)))


def test_the_seed_decides_the_puzzles():
    made = puzzles.make(weeks=1, seed=1)
    assert set(made) <= set(PUZZLES_FILE.read_text().splitlines()) and len(made) == GRADES


@pytest.mark.parametrize("number", range(1, 15))
def test_any_way_to_win_takes_three_decisions_and_every_verdict_is_true(number):
    attempt, decisions, rng = begun(number), 0, Random(number)
    while not attempt.is_over:
        right = winning_moves(attempt)
        decisions += len(right) < len(attempt.legal)
        for move in attempt.legal:
            assert (play(attempt, move).slip is None) == (move in right)
        attempt = play(attempt, rng.choice(right))
        assert Attempt.read(attempt.exercise, str(attempt)) == attempt
    assert attempt.is_solved and attempt.games[-1].fools == (1,) and decisions >= 3


@pytest.mark.parametrize("number", range(1, 15))
def test_a_wrong_move_is_refuted_however_the_player_goes_on(number):
    start, rng = begun(number), Random(number)
    attempt = play(start, rng.choice([m for m in start.legal if m not in puzzle(number).solutions]))
    while not attempt.is_over:
        attempt = play(attempt, rng.choice(attempt.legal))
    assert attempt.games[-1].fools != (1,) and not attempt.is_solved
    assert attempt.rewound() == start and str(start) == UNTRIED


def test_what_was_shown_is_won_but_not_solved():
    start = begun(1)
    attempt = play(start, next(m for m in start.legal if m not in puzzle(1).solutions))
    while not (attempt := play(attempt, None)).is_over:
        assert attempt.slip is None
    assert attempt.games[-1].fools == (1,) and not attempt.is_solved


@pytest.mark.parametrize(
    "text", ["", "0--", "-1--", "x--", "1-0-", "1--s-", "f" * 70 + "--", "9-7-"]
)
def test_a_text_that_no_attempt_has_is_refused(text):
    with pytest.raises(ValueError):
        Attempt.read(begun(1).exercise, text)


def reviewed(players, rules, seed, proved):
    """A mistake of that kind from a real review, as an attempt."""
    seats = [Player("easy").choose, *[Player("normal").choose] * (players - 1)]
    record = record_game(seats, rules, Random(seed))
    mistake = next(m for m in review(record, 0) if m.proved == proved)
    return Attempt(Exercise.of_mistake(record, 0, mistake))


# Each seed gives a game with such a mistake. Searching for one takes dozens of reviews.
@pytest.mark.parametrize(
    ("players", "rules", "seeds"),
    [
        (2, Rules(deck_size=24, transfer=True, show_trump=True), {True: 4, False: 78}),
        (3, Rules(deck_size=24, throw_in="anyone"), {True: 2, False: 21}),
        (4, Rules(deck_size=24, teams=True), {True: 26, False: 19}),
    ],
)
@pytest.mark.parametrize("proved", [True, False])
def test_a_mistake_tried_again_is_wrong_again_and_the_advice_is_right(
    players, rules, seeds, proved
):
    start = reviewed(players, rules, seeds[proved], proved)
    mistake = start.exercise.mistake
    assert play(start, mistake.played).slip == 0
    attempt = play(start, mistake.better)
    while not attempt.is_over:
        attempt = play(attempt, None)
        assert len(str(attempt)) <= 38
    assert attempt.slip is None
    assert not proved or 0 not in attempt.games[-1].fools


def test_where_cards_are_hidden_any_move_as_good_as_the_advice_will_do():
    game = opening("7H 7D 9C 10C JC AS", "8H 8D QD KC 6C 9S")
    played, better, twin, waste = map(parse_move, (f"attack {c}" for c in ("JC", "7H", "7D", "AS")))
    mistake = Mistake(1, played, better, False, Reason(Why.CHEAPEST_CARD), 0.1)
    start = Attempt(Exercise(game, 0, None, mistake))

    assert [play(start, move).is_solved for move in (twin, waste)] == [True, False]
    assert play(start, twin).seen == start.seen


def test_an_ending_too_large_gets_no_verdict(monkeypatch):
    monkeypatch.setattr("durak_bot.coach.exercises._MOST_POSITIONS", 3)
    with pytest.raises(TooLarge):
        play(begun(7), puzzle(7).solutions[0])
