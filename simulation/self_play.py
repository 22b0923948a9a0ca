"""TD(λ) on games of `master`'s network against itself, many at a time."""

from collections.abc import Iterator
from random import Random

import numpy as np

from durak_bot.computer.evaluation import settled_risk
from durak_bot.computer.features import DECK_SIZE, WORDS, describe
from durak_bot.computer.memory import Memory
from durak_bot.computer.network import Network, to_rows
from durak_bot.computer.normal import normal_play
from durak_bot.computer.position import Play
from durak_bot.rules import Rules, deal, full_deck, view
from simulation.descent import Descent

SEAT_SHARES = {2: 58, 3: 12, 4: 20, 5: 5, 6: 5}
TRANSFER_SHARE = 0.25
FIRST_BOUT_FIVE_SHARE = 0.1
NORMAL_SHARE = 0.2  # of the seats, so that it does not learn to beat only itself

GAMES_AT_ONCE = 192
LAMBDA = 0.7
FIRST_LEARNING_RATE = 0.0012  # it falls to nothing by the last game
BATCH = 512
BATCHES_SHUFFLED_TOGETHER = 16
# The search and the coach ask about bad plays too, so some are made.
RANDOM_PLAYS = 0.02
SECOND_BEST_PLAYS = 0.15
CLOSE_SECOND = 0.02

DECK = full_deck(DECK_SIZE)


class Lessons:
    """Rows, and the risk that each should have been given."""

    def __init__(self) -> None:
        self.words: list[int] = []
        self.targets: list[float] = []

    def add(self, choices: list[tuple[list[int], float, float]], outcome: float) -> None:
        """One seat's game: for each choice its row, its risk and that of the best play."""
        target = outcome
        for row, risk, least in reversed(choices):
            self.words += row
            self.targets.append(target)
            # Counted from the best play, so that exploring is not held against earlier choices.
            target = min(1.0, max(0.0, least + LAMBDA * (target - risk)))


class TrainingGame:
    """It always stands at a choice for the network, unless it is over."""

    def __init__(self, lessons: Lessons, rng: Random) -> None:
        (players,) = rng.choices(list(SEAT_SHARES), list(SEAT_SHARES.values()))
        rules = Rules(
            transfer=rng.random() < TRANSFER_SHARE,
            first_bout_five=rng.random() < FIRST_BOUT_FIVE_SHARE,
            redeal=False,
        )
        game = deal(rng.sample(DECK, DECK_SIZE), players, rules)
        memory = Memory(view(game, game.attacker))
        self.position = memory.imagine(rng.sample(memory.unseen, len(memory.unseen)))
        self.plays: list[Play] = []
        self._lessons = lessons
        self._learners: dict[int, list[tuple[list[int], float, float]]] = {
            seat: [] for seat in range(players) if rng.random() >= NORMAL_SHARE
        }
        self._go_to_a_choice()

    @property
    def is_over(self) -> bool:
        return not self._learners

    def choose(self, index: int, row: list[int], risks: list[float]) -> None:
        self._learners[self.position.mover].append((row, risks[index], min(risks)))
        self._make(self.plays[index])
        self._go_to_a_choice()

    def _go_to_a_choice(self) -> None:
        while self._learners:
            if self.position.mover not in self._learners:
                self._make(normal_play(self.position))
                continue
            self.plays = self.position.options()
            if len(self.plays) > 1:
                return
            self._make(self.plays[0])

    def _make(self, play: Play) -> None:
        position, seating = self.position, self.position.seating
        position.make(play)
        if position.seating is not seating or position.is_over:
            for seat in list(self._learners):
                if (outcome := settled_risk(position, seat)) is not None:
                    self._lessons.add(self._learners.pop(seat), outcome)


def explore(risks: list[float], rng: Random) -> int:
    luck = rng.random()
    if luck < RANDOM_PLAYS:
        return rng.randrange(len(risks))
    if luck < RANDOM_PLAYS + SECOND_BEST_PLAYS:
        least, second = sorted(risks)[:2]
        return risks.index(second if second - least < CLOSE_SECOND else least)
    return risks.index(min(risks))


def advance(games: list[TrainingGame], network: Network, rng: Random) -> None:
    """One choice in each game."""
    words: list[int] = []
    for game in games:
        words += describe(game.position, game.plays)
    risks, start = network.forward(to_rows(words))[-1].ravel().tolist(), 0
    for game in games:
        own = risks[start : start + len(game.plays)]
        index = explore(own, rng)
        game.choose(index, words[(start + index) * WORDS : (start + index + 1) * WORDS], own)
        start += len(own)


def train(network: Network, games: int, seed: int) -> Iterator[int]:
    """Improves the network in place, and yields the number of each game as it is dealt."""
    rng, shuffler = Random(f"self-play {seed}"), np.random.default_rng(seed)
    descent, lessons = Descent(network), Lessons()
    running: list[TrainingGame] = []
    for number in range(games):
        yield number
        running.append(TrainingGame(lessons, rng))
        while len(running := [game for game in running if not game.is_over]) >= GAMES_AT_ONCE:
            advance(running, network, rng)
        if len(lessons.targets) >= BATCH * BATCHES_SHUFFLED_TOGETHER:
            rows, targets = to_rows(lessons.words), np.array(lessons.targets, np.float32)
            for batch in np.array_split(shuffler.permutation(len(rows)), BATCHES_SHUFFLED_TOGETHER):
                descent.step(
                    rows[batch], targets[batch], FIRST_LEARNING_RATE * (1 - number / games)
                )
            lessons.words, lessons.targets = [], []
