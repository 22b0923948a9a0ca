"""Gradient descent for `master`'s network. Five layers do not call for a framework."""

from itertools import pairwise

import numpy as np

from durak_bot.computer.network import OTHER_INPUTS, SUIT_INPUTS, Floats, Network, Rows

SUIT_UNITS = 64
HIDDEN_UNITS = (256, 96, 32)
MOMENTUM, SQUARE_MOMENTUM = 0.9, 0.99
STEPS_BETWEEN_NEW_AXES = 60


def new_network(rng: np.random.Generator) -> Network:
    shapes = [(SUIT_INPUTS, SUIT_UNITS), *pairwise((SUIT_UNITS + OTHER_INPUTS, *HIDDEN_UNITS, 1))]
    return Network(
        [rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes],
        [np.zeros(outputs, np.float32) for _, outputs in shapes],
    )


def gradients(network: Network, rows: Rows, targets: Floats) -> list[Floats]:
    """Of the mean cross-entropy, for each of the weights and then each of the biases."""
    suits, by_suit, *inputs, risks = network.forward(rows)
    error = (risks - targets[:, None]) / len(rows)
    errors = []
    for weights, values in zip(network.weights[:1:-1], inputs[:0:-1], strict=True):
        errors.append(error)
        error = (error @ weights.T) * (values > 0)
    suit_error = np.tile(error @ network.weights[1][:SUIT_UNITS].T, (3, 1)) * (by_suit > 0)
    errors = [suit_error, error, *reversed(errors)]
    return [
        *(values.T @ error for values, error in zip([suits, *inputs], errors, strict=True)),
        *(error.sum(axis=0) for error in errors),
    ]


class Descent:
    """Adam, along the principal axes of each layer's recent gradients (the SOAP method).

    The inputs are strongly correlated, and plain Adam needs far more games. It changes the
    network in place.
    """

    def __init__(self, network: Network) -> None:
        self._network = network
        self._parts = [_Part(array) for array in (*network.weights, *network.biases)]
        self._steps = 0

    def step(self, rows: Rows, targets: Floats, rate: float) -> None:
        has_new_axes = self._steps % STEPS_BETWEEN_NEW_AXES == 0
        self._steps += 1
        rate *= (1 - SQUARE_MOMENTUM**self._steps) ** 0.5 / (1 - MOMENTUM**self._steps)
        for part, slope in zip(self._parts, gradients(self._network, rows, targets), strict=True):
            # The addition keeps an idle unit's averages out of the slow subnormal numbers.
            part.step(np.atleast_2d(slope) + 1e-12, rate, has_new_axes)


class _Part:
    def __init__(self, values: Floats) -> None:
        self._values = values
        shape = np.atleast_2d(values).shape
        self._mean, self._square = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self._spreads = [np.zeros((size, size), np.float32) for size in shape]
        self._axes: list[Floats] = []

    def step(self, slope: Floats, rate: float, has_new_axes: bool) -> None:
        for spread, product in zip(self._spreads, (slope @ slope.T, slope.T @ slope), strict=True):
            spread += (1 - SQUARE_MOMENTUM) * (product - spread)
        if has_new_axes:
            self._axes = [np.linalg.eigh(spread).eigenvectors for spread in self._spreads]
        left, right = self._axes
        self._mean += (1 - MOMENTUM) * (slope - self._mean)
        self._square += (1 - SQUARE_MOMENTUM) * ((left.T @ slope @ right) ** 2 - self._square)
        change = left.T @ self._mean @ right / (np.sqrt(self._square) + 1e-7)
        self._values -= rate * (left @ change @ right.T).reshape(self._values.shape)
