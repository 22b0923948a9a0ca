from dataclasses import replace
from random import Random

import numpy as np
import pytest

from durak_bot.computer.features import describe
from durak_bot.computer.memory import Memory
from durak_bot.computer.network import Network, to_rows
from durak_bot.rules import Rules, view
from simulation import self_play
from simulation.descent import Descent, gradients, new_network
from simulation.self_play import Lessons
from tests.computer.games import ending, opening, positions_in_play, true_position


def untrained():
    return new_network(np.random.default_rng(1))


def risks(network, game):
    position = true_position(game, game.waiting_for[0])
    return network.risks([(position, position.options())])[0]


@pytest.mark.parametrize("players", [2, 3, 6])
def test_no_hidden_card_bears_on_what_the_network_is_told(players):
    rng = Random(1)
    for game, seat in positions_in_play(players, Rules(transfer=True), seed=players):
        true, imagined = true_position(game, seat), Memory(view(game, seat)).sample(rng)
        assert describe(true, true.options()) == describe(imagined, true.options())


def test_the_names_of_the_plain_suits_do_not_matter():
    hands = ("7H 8D 9C 10H JS", "AH KD")
    renamed = [hand.translate(str.maketrans("HDC", "DCH")) for hand in hands]
    found = risks(untrained(), ending(*hands))
    assert len(set(found)) == 5
    assert risks(untrained(), ending(*renamed)) == pytest.approx(found, abs=1e-6)


def test_a_network_survives_its_file(tmp_path):
    untrained().save(tmp_path / "network.npz")
    game = opening("7H 8D 9S", "AH KD")
    assert risks(Network.load(tmp_path / "network.npz"), game) == risks(untrained(), game)


def test_the_gradients_are_the_slopes_of_the_loss():
    position = true_position(opening("7H 7D 9C 10H JS", "AH KD"), 0)
    rows = to_rows(describe(position, position.options()))
    targets = np.linspace(0, 1, len(rows))
    network = untrained()
    network = replace(network, weights=[part.astype(float) for part in network.weights])
    network = replace(network, biases=[part.astype(float) + 0.01 for part in network.biases])

    def loss():
        found = network.forward(rows)[-1].ravel()
        return -np.mean(targets * np.log(found) + (1 - targets) * np.log(1 - found))

    slopes = gradients(network, rows, targets)
    for part, slope in zip([*network.weights, *network.biases], slopes, strict=True):
        steepest, before = np.abs(slope).argmax(), loss()
        part.flat[steepest] += 1e-4
        assert (loss() - before) / 1e-4 == pytest.approx(slope.flat[steepest], rel=0.02)


def test_descent_brings_the_risks_to_their_targets():
    position = true_position(opening("7H 8D 9S", "AH KD"), 0)
    rows, targets = to_rows(describe(position, position.options())), np.float32([0.1, 0.5, 0.9])
    network = untrained()
    descent = Descent(network)
    for step in range(40):
        descent.step(rows, targets, 0.01 * (1 - step / 40))
    assert network.forward(rows)[-1].ravel() == pytest.approx(targets, abs=0.1)


def test_an_exploring_play_is_not_held_against_the_choice_before_it():
    lessons = Lessons()
    lessons.add([([1], 0.3, 0.3), ([2], 1.0, 0.2)], outcome=1.0)
    assert dict(zip(lessons.words, lessons.targets, strict=True)) == {2: 1.0, 1: 0.2}


def test_the_seed_decides_what_training_learns(monkeypatch):
    monkeypatch.setattr(self_play, "GAMES_AT_ONCE", 8)
    monkeypatch.setattr(self_play, "BATCHES_SHUFFLED_TOGETHER", 1)

    def learned(seed):
        network = untrained()
        list(self_play.train(network, games=25, seed=seed))
        return risks(network, opening("7H 8D 9S", "AH KD"))

    assert learned(1) == learned(1) != learned(2)
