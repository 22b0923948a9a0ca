"""TD(λ) on games of `normal`, for the weights with which `hard` judges a position."""

import json
from collections.abc import Mapping
from random import Random

from durak_bot.computer.evaluation import (
    STAGES,
    TRAIT_COUNT,
    chances,
    stage_of,
    traits_by_seat,
)
from durak_bot.computer.memory import Memory
from durak_bot.computer.normal import normal_play
from durak_bot.computer.position import PASSING, TAKING, Position
from durak_bot.rules import Rules, deal, full_deck, view

FIRST_LEARNING_RATE = 0.008  # it falls to nothing by the last game
LAMBDA = 0.7
# Now and then a seat takes or passes without need, since the search asks about that too.
EXPLORATION = 0.05

Weights = Mapping[str, list[float]]


def new_position(rng: Random) -> Position:
    """Mostly the classic game, and mostly two players."""
    rules = Rules(
        deck_size=rng.choices((36, 24, 52), (18, 1, 1))[0],
        transfer=rng.random() < 0.1,
        redeal=False,
    )
    players = min(rng.choices((2, 3, 4, 5, 6), (10, 3, 5, 1, 1))[0], rules.max_players)
    game = deal(rng.sample(full_deck(rules.deck_size), rules.deck_size), players, rules)
    return Memory(view(game, game.attacker)).sample(rng)


def learn_from_a_game(weights: Weights, rate: float, rng: Random) -> None:
    position = new_position(rng)
    bouts = []
    while not position.is_over:
        if not position.table:
            bouts.append((weights[stage_of(position)], traits_by_seat(position)))
        if position.table and position.stock and rng.random() < EXPLORATION:
            position.make(TAKING if position.mover == position.defender else PASSING)
        else:
            position.make(normal_play(position))
    if len(position.seating.holders) != 1:
        return

    targets = {position.seating.holders[0]: 1.0}
    for stage_weights, traits in reversed(bouts):
        for seat, chance in chances(traits, stage_weights).items():
            error = targets.get(seat, 0.0) - chance
            step = rate * error
            for trait in traits[seat]:
                stage_weights[trait] += step
            targets[seat] = chance + LAMBDA * error


def train(games: int, rng: Random) -> Weights:
    weights = {stage: [0.0] * TRAIT_COUNT for stage in STAGES}
    for played in range(games):
        learn_from_a_game(weights, FIRST_LEARNING_RATE * (1 - played / games), rng)
    return weights


def to_text(weights: Weights) -> str:
    """JSON with a line for each stage."""
    lines = [
        f"  {json.dumps(stage)}: {json.dumps([round(weight, 3) for weight in values])}"
        for stage, values in weights.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"
