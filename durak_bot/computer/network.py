"""The value network: the mover's risk of ending as the fool after each of his plays.

Each plain suit goes through the same small layer and the results are added up, so the names of
the suits cannot matter. `simulation/training/` learns the weights.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .bits import RANKS
from .features import COUNT_BITS, WORDS, ZONES, describe
from .position import Play, Position

Floats = NDArray[np.float32]
Rows = NDArray[np.uint64]

SUIT_INPUTS = len(ZONES) * RANKS
OTHER_INPUTS = 2 * SUIT_INPUTS + sum(COUNT_BITS)


def network_file(name: str) -> Path:
    """`duel` is for a table of two, and `crowd` for any other."""
    return Path(__file__).with_name(f"{name}.npz")


def to_rows(words: Sequence[int]) -> Rows:
    return np.asarray(array("Q", words), dtype="<u8").reshape(-1, WORDS)  # quicker than from a list


@dataclass(frozen=True)
class Network:
    """The first layer is the one for a plain suit."""

    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as file:
            arrays = [file[name] for name in file.files]
        return cls(arrays[::2], arrays[1::2])

    def save(self, path: Path) -> None:
        layers = zip(self.weights, self.biases, strict=True)
        np.savez_compressed(path, *(part for layer in layers for part in layer))

    def risks(self, choices: Sequence[tuple[Position, Sequence[Play]]]) -> list[list[float]]:
        """For each position, the risk after each of its plays. Many at once cost far less."""
        words: list[int] = []
        for position, plays in choices:
            words += describe(position, plays)
        flat, found, start = self.forward(to_rows(words))[-1].ravel().tolist(), [], 0
        for _, plays in choices:
            found.append(flat[start : start + len(plays)])
            start += len(plays)
        return found

    def forward(self, rows: Rows) -> list[Floats]:
        """The suits' inputs and outputs, the input of each later layer, and the risks."""
        suits, others = _inputs(rows)
        by_suit = self._layer(0, suits)
        together = by_suit.reshape(3, len(rows), -1).sum(axis=0)
        values = [suits, by_suit, np.concatenate([together, *others], axis=1, dtype=np.float32)]
        for index in range(1, len(self.weights) - 1):
            values.append(self._layer(index, values[-1]))
        log_odds = values[-1] @ self.weights[-1] + self.biases[-1]
        return [*values, (1 + np.tanh(log_odds / 2)) / 2]

    def _layer(self, index: int, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self.weights[index]
        outputs += self.biases[index]
        np.maximum(outputs, 0, out=outputs)
        return outputs


def _inputs(rows: Rows) -> tuple[Floats, list[NDArray[np.uint8]]]:
    count, zones = len(rows), len(ZONES)
    bits = np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(count, WORDS, 64)
    by_rank = bits[:, :zones, : 3 * RANKS].reshape(count, SUIT_INPUTS, 3)
    suits = np.ascontiguousarray(by_rank.transpose(2, 0, 1))
    plain = suits[0] + suits[1] + suits[2]
    trumps = bits[:, :zones, 3 * RANKS : 4 * RANKS].reshape(count, SUIT_INPUTS)
    counts = [bits[:, zones + word, :width] for word, width in enumerate(COUNT_BITS)]
    return suits.reshape(-1, SUIT_INPUTS).astype(np.float32), [plain, trumps, *counts]
