"""Learn one of the networks with which `master` judges a play, by self-play from random weights.

    export OPENBLAS_NUM_THREADS=1
    python -m simulation.training crowd
    python -m simulation.training duel && python -m simulation.training duel --finish

These write the networks that ship in durak_bot/computer/. They need a C compiler. If one is
stopped, the same command goes on from its last checkpoint.
"""

import argparse
import pickle
from pathlib import Path

from tqdm import tqdm

from durak_bot.computer.network import Network, network_file
from simulation.training.self_play import Training

ROUNDS = {"duel": 4000, "crowd": 1200}
ROUNDS_BETWEEN_CHECKPOINTS = 50
FINISH_ROUNDS, FINISH_RATE, FINISH_NORMAL_SHARE = 400, 0.0003, 0.5


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("network", choices=ROUNDS, help="for two seats, or for more")
    parser.add_argument("--rounds", type=int, help="of 32,768 choices each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path)
    parser.add_argument(
        "--finish",
        action="store_true",
        help="go on from the output, with half of the games against the rules of thumb",
    )
    options = parser.parse_args()
    usual = FINISH_ROUNDS if options.finish else ROUNDS[options.network]
    rounds = usual if options.rounds is None else options.rounds
    seed = options.seed + options.finish
    output: Path = options.output or network_file(options.network)
    if rounds < 1:
        parser.error("--rounds must be at least 1")
    if output.suffix != ".npz":
        parser.error("--output must end in .npz")

    checkpoint = output.with_suffix(f".{options.network}-{rounds}-{seed}.checkpoint")
    if checkpoint.exists():
        training: Training = pickle.loads(checkpoint.read_bytes())
    elif options.finish:
        training = Training(options.network, rounds, seed, FINISH_RATE, FINISH_NORMAL_SHARE)
        training.go_on_from(Network.load(output))
    else:
        training = Training(options.network, rounds, seed)
    done = training.rounds_done
    for number in tqdm(range(done, rounds), initial=done, total=rounds, unit=" rounds"):
        if number % ROUNDS_BETWEEN_CHECKPOINTS == 0:
            unfinished = checkpoint.with_suffix(".partial")
            unfinished.write_bytes(pickle.dumps(training))
            unfinished.replace(checkpoint)
        training.do_round()
    training.network.save(output)
    checkpoint.unlink(missing_ok=True)
    print(f"Wrote {output}, after {training.games:,} games")


if __name__ == "__main__":
    main()
