"""Learn the network with which `master` judges a play, by self-play from random weights.

    OPENBLAS_NUM_THREADS=1 python benchmarks/arena_train_master.py

With its defaults, this writes the network that ships in durak_bot/computer/network.npz.
"""

import argparse
from pathlib import Path

import numpy as np
from tqdm import tqdm

from durak_bot.computer.network import NETWORK_FILE
from simulation.descent import new_network
from simulation.self_play import train

GAMES_BETWEEN_SAVES = 20_000


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=220_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=NETWORK_FILE)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    if options.output.suffix != ".npz":
        parser.error("--output must end in .npz")
    network = new_network(np.random.default_rng(options.seed))
    unfinished = options.output.with_suffix(".partial.npz")
    games = train(network, options.games, options.seed)
    for number in tqdm(games, total=options.games, unit=" games", mininterval=1):
        if number % GAMES_BETWEEN_SAVES == 0:
            network.save(unfinished)
    network.save(unfinished)
    unfinished.replace(options.output)


if __name__ == "__main__":
    main()
