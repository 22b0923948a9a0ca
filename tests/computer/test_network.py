from dataclasses import replace
from random import Random

import numpy as np
import pytest

from durak_bot.computer.features import describe
from durak_bot.computer.memory import Memory
from durak_bot.computer.network import Network, to_rows
from durak_bot.rules import Rules, view
from simulation.training.descent import Descent, gradients, new_network
from tests.computer.games import ending, opening, positions_in_play, true_position


def untrained():
    return new_network(np.random.default_rng(1))


def risks(network, game):
    position = true_position(game, game.waiting_for[0])
    return network.risks([(position, position.options())])[0]


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        *((players, Rules(transfer=True)) for players in (2, 3, 6)),
        (2, Rules(deck_size=24, transfer=True, show_trump=True)),
        (4, Rules(teams=True)),
        (8, Rules(deck_size=52, teams=True, throwers="nobody")),
    ],
)
def test_no_hidden_card_bears_on_what_the_network_is_told(players, rules):
    rng = Random(1)
    for game, seat in positions_in_play(players, rules, seed=players):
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
