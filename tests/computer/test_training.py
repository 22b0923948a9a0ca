"""Training plays in C. It must play the game, and see the rows, that the search does."""

import pickle
import shutil
from ctypes import byref, c_uint64, c_void_p
from math import inf
from random import Random

import numpy as np
import pytest

from durak_bot.computer.evaluation import settled_risk
from durak_bot.computer.features import WORDS, describe
from durak_bot.computer.lookahead import network_for, try_out
from durak_bot.computer.network import to_rows
from durak_bot.computer.position import Position
from durak_bot.computer.seating import seating
from simulation.arena import random_table
from simulation.training import self_play
from simulation.training.descent import new_network
from simulation.training.native import (
    CARD_SETS,
    KINDS,
    NUMBERS,
    NativePlay,
    NativePosition,
    Table,
    Weights,
    library,
    play_out,
)

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="training needs a C compiler")


@pytest.fixture
def small_rounds(monkeypatch):
    monkeypatch.setattr(self_play, "BATCH", 64)
    monkeypatch.setattr(self_play, "BATCHES_A_ROUND", 2)
    monkeypatch.setattr(self_play, "TABLES", 20)


def twin_games(rng):
    """Each position of a random game: in Python, in C, and C's plays by what Python calls them."""
    players, rules = random_table(rng)
    table, deck, native = Table.of(players, rules), (c_uint64 * 52)(), NativePosition()
    library().deal(byref(native), byref(table), deck)
    position = Position(
        rules=rules,
        seating=seating(players, 0, rules.teams, rules.throwers),
        hands=native.hands[:players],
        stock=deck[: native.stock_size],
        **{name: getattr(native, name) for name in (*CARD_SETS, *NUMBERS)},
    )
    while not position.is_over and position.bout < 100:
        found = (NativePlay * 200)()
        size = library().options(byref(native), found)
        plays = {(KINDS[play.kind], play.cards, play.beaten): play for play in found[:size]}
        yield position, native, plays
        play = rng.choice(position.options()[: rng.choice((1, 99))])
        position.make(play)
        library().make(byref(native), byref(plays[play]))
    yield position, native, {}


def test_c_and_python_agree_on_plays_rows_and_results():
    finished = 0
    for seed in range(150):
        for position, native, plays in twin_games(Random(seed)):
            for seat in range(len(position.hands)):
                risk = settled_risk(position, seat)
                expected = pytest.approx(-1 if risk is None else risk)
                assert library().settled_risk(byref(native), seat) == expected
            if plays:
                assert set(plays) == set(position.options())
            for play, native_play in plays.items():
                row = (c_uint64 * WORDS)()
                library().describe(byref(native), byref(native_play), row)
                assert list(row) == describe(position, [play])
        finished += position.is_over
    assert finished > 140


def test_c_and_numpy_agree_on_risks():
    rng = np.random.default_rng(1)
    network = new_network(rng)
    for biases in network.biases:
        biases += rng.normal(0, 0.1, biases.shape)
    weights, sums = Weights.of(network), np.zeros(4096, np.float32)
    at = c_void_p(sums.ctypes.data + -sums.ctypes.data % 64)
    library().clear_sums(byref(weights), at)
    words = [w for p, _, plays in twin_games(Random(1)) if plays for w in describe(p, list(plays))]
    rows = to_rows(words)
    risks = [library().risk_of(byref(weights), at, c_void_p(row.ctypes.data)) for row in rows]
    assert risks == pytest.approx(network.forward(rows)[-1].ravel().tolist(), abs=1e-4)


def test_c_and_python_play_a_line_out_alike():
    results = []
    for seed in range(30):
        position = next(p for p, _, _ in twin_games(Random(seed)) if len(p.stock) < 4)
        play, weights = position.options()[0], Weights.of(network_for(position))
        (risk,) = try_out([position], [play], inf)[play]
        results.append(play_out(weights, position, play) == pytest.approx(risk))
    assert sum(results) >= 28  # rounding may settle a close choice the other way


def test_the_seed_decides_what_training_learns(small_rounds):
    def learned(seed):
        training = self_play.Training("duel", rounds=1, seed=seed)
        training.do_round()
        return training.network.biases[1].tolist()

    assert learned(1) == learned(1) != learned(2)


def test_a_run_that_was_stopped_ends_as_it_would_have(small_rounds):
    whole = self_play.Training("crowd", rounds=2, seed=1)
    whole.do_round()
    resumed = pickle.loads(pickle.dumps(whole))
    before = whole.network.biases[1].copy()
    whole.do_round()
    resumed.do_round()
    assert not np.array_equal(whole.network.biases[1], before)
    for name in ("weights", "biases"):
        assert all(map(np.array_equal, *(getattr(t.network, name) for t in (whole, resumed))))
