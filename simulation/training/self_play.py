"""Rounds of self-play, each followed by descent on what it taught."""

from collections.abc import Mapping
from ctypes import byref
from dataclasses import dataclass, field
from random import Random

import numpy as np

from durak_bot.computer.features import WORDS
from durak_bot.computer.network import Network
from durak_bot.rules import Rules
from simulation.training.descent import Descent, new_network
from simulation.training.native import Lessons, Table, Weights, library

BATCH = 2048
BATCHES_A_ROUND = 16
FIRST_LEARNING_RATE = 0.0012  # it falls to nothing by the last round
TABLES = 4096

# How often each number of seats, and each rule, comes up in training.
SEAT_SHARES = {"duel": {2: 1}, "crowd": {3: 27, 4: 42, 5: 9, 6: 16, 7: 2, 8: 4}}
RULE_SHARES: Mapping[str, Mapping[int | str | bool, int]] = {
    "deck_size": {36: 86, 24: 7, 52: 7},
    "throwers": {"all": 84, "neighbours": 10, "nobody": 6},
    "transfer": {False: 83, True: 17},
    "show_trump": {False: 60, True: 40},
    "teams": {False: 60, True: 40},
    "first_bout_five": {False: 92, True: 8},
    "draws": {True: 95, False: 5},
}


def draw_table(name: str, rng: Random) -> tuple[int, Rules]:
    (players,) = rng.choices(list(SEAT_SHARES[name]), list(SEAT_SHARES[name].values()))
    while True:
        drawn = {rule: rng.choices(list(s), list(s.values()))[0] for rule, s in RULE_SHARES.items()}
        if (rules := Rules.from_differences(drawn)).seats(players):
            return players, rules


@dataclass
class Training:
    """All that a run needs in order to go on. Pickled between rounds, it ends as it would have."""

    name: str
    rounds: int
    seed: int
    first_rate: float = FIRST_LEARNING_RATE
    normal_share: float = 0  # of the games, in which one seat follows the rules of thumb
    rounds_done: int = 0
    games: int = 0
    network: Network = field(init=False)
    descent: Descent = field(init=False)
    tables: bytes = field(init=False)

    def __post_init__(self) -> None:
        self.network = new_network(np.random.default_rng(self.seed))
        self.descent = Descent(self.network)
        rng = Random(f"tables {self.seed}")
        self.tables = b"".join(bytes(Table.of(*draw_table(self.name, rng))) for _ in range(TABLES))

    def go_on_from(self, network: Network) -> None:
        self.network, self.descent = network, Descent(network)

    def do_round(self) -> None:
        rng = np.random.default_rng([self.seed, self.rounds_done])
        size = BATCH * BATCHES_A_ROUND
        rows, targets = np.empty((size, WORDS), np.uint64), np.empty(size, np.float32)
        lessons = Lessons(rows.ctypes.data, targets.ctypes.data, 0, size)
        weights, seed = Weights.of(self.network), int(rng.integers(2**63))
        tables = self.tables, TABLES, self.normal_share
        self.games += library().fill(byref(weights), *tables, seed, byref(lessons))
        rate = self.first_rate * (1 - self.rounds_done / self.rounds)
        for batch in np.split(rng.permutation(size), BATCHES_A_ROUND):
            self.descent.step(rows[batch], targets[batch], rate)
        self.rounds_done += 1
