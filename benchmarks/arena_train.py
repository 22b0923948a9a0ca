"""Learn the weights with which `hard` judges a position, by TD(λ) on games of `normal`.

With its defaults, this writes the weights that ship in durak_bot/computer/weights.json.
"""

import argparse
from pathlib import Path
from random import Random

from durak_bot.computer.evaluation import WEIGHTS_FILE
from simulation.linear_training import to_text, train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    weights = train(options.games, Random(options.seed))
    options.output.write_text(to_text(weights), encoding="utf-8")


if __name__ == "__main__":
    main()
