"""Compiles the C beside this file for this processor, and gives its types to Python."""

import ctypes
import platform
import subprocess
from ctypes import c_float, c_int, c_uint64, c_void_p
from functools import cache
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from durak_bot.computer.evaluation import RISK_OF_A_DRAW
from durak_bot.computer.features import COUNT_BITS
from durak_bot.computer.network import Floats, Network
from durak_bot.computer.position import Play, Position
from durak_bot.rules import HAND_SIZE, RULE_CHOICES, MoveKind, Rules
from simulation.training.descent import HIDDEN_UNITS, SUIT_UNITS

CACHE_LINE = 64
KINDS = [MoveKind[name] for name in ("ATTACK", "BEAT", "TRANSFER", "SHOW", "TAKE", "PASS")]
CARD_SETS = ("table", "unbeaten", "fitting", "shown_trumps", "public")
NUMBERS = (
    *("mover", "attacker", "defender", "attacks", "cap", "taking", "passed"),
    *("bout", "takes_in_a_row", "is_over"),
)


class Table(ctypes.Structure):
    _fields_ = tuple(
        (name, c_int)
        for name in (
            *("players", "deck_size", "transfer", "show_trump"),
            *("throwers", "teams", "first_cap", "draws"),
        )
    )

    @classmethod
    def of(cls, players: int, rules: Rules) -> "Table":
        throwers = RULE_CHOICES["throwers"].index(rules.throwers)
        first_cap = HAND_SIZE - rules.first_bout_five
        flags = rules.transfer, rules.show_trump, throwers, rules.teams, first_cap, rules.draws
        return cls(players, rules.deck_size, *flags)


class Weights(ctypes.Structure):
    _fields_ = (("arrays", c_void_p * 10),)

    @classmethod
    def of(cls, network: Network) -> "Weights":
        """A copy of them as they are now."""
        copies = [_aligned(array) for array in (*network.weights, *network.biases)]
        weights = cls(tuple(copy.ctypes.data for copy in copies))
        weights.copies = copies
        return weights


class Lessons(ctypes.Structure):
    _fields_ = (("rows", c_void_p), ("targets", c_void_p), ("size", c_int), ("capacity", c_int))


class NativePlay(ctypes.Structure):
    _fields_ = (("kind", c_int), ("cards", c_uint64), ("beaten", c_uint64))


class NativePosition(ctypes.Structure):
    _fields_ = (
        ("rules", ctypes.POINTER(Table)),
        ("stock", ctypes.POINTER(c_uint64)),
        ("hands", c_uint64 * 8),
        *((name, c_uint64) for name in CARD_SETS),
        *((name, c_int) for name in ("stock_size", "holders", *NUMBERS)),
    )

    @classmethod
    def of(cls, position: Position) -> "NativePosition":
        return cls(
            rules=ctypes.pointer(Table.of(len(position.hands), position.rules)),
            stock=(c_uint64 * len(position.stock))(*position.stock),
            hands=tuple(position.hands),
            stock_size=len(position.stock),
            holders=sum(1 << seat for seat in position.seating.holders),
            **{name: getattr(position, name) for name in (*CARD_SETS, *NUMBERS)},
        )


def play_out(weights: Weights, position: Position, play: Play) -> float:
    """As `try_out` to the game's end, many times faster."""
    kind, cards, beaten = play
    native = NativePosition.of(position), NativePlay(KINDS.index(kind), cards, beaten)
    return library().play_out(*map(ctypes.byref, (weights, *native)))


def _aligned(array: Floats) -> Floats:
    spare = np.empty(array.size + CACHE_LINE, np.float32)
    start = -spare.ctypes.data % CACHE_LINE // spare.itemsize
    copy = spare[start : start + array.size]
    copy[:] = array.ravel()
    return copy


@cache
def library() -> ctypes.CDLL:
    first, second, third = HIDDEN_UNITS
    constants = {
        "SUIT_UNITS": SUIT_UNITS,
        "FIRST_UNITS": first,
        "SECOND_UNITS": second,
        "THIRD_UNITS": third,
        "COUNT_STARTS_LIST": ",".join(map(str, accumulate(COUNT_BITS, initial=0))),
        "RISK_OF_A_DRAW": f"{RISK_OF_A_DRAW}f",
    }
    flags = ["-O3", "-ffinite-math-only", "-fno-signed-zeros", "-Wall", "-shared", "-fPIC"]
    flags += ["-march=native"] if platform.machine() == "x86_64" else []
    flags += [f"-D{name}={value}" for name, value in constants.items()]
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("self_play.c"), Path(folder, "self_play.so")
        subprocess.run(["cc", *flags, source, "-o", built, "-lm"], check=True)
        loaded = ctypes.CDLL(str(built))
    loaded.fill.argtypes = c_void_p, c_void_p, c_int, c_float, c_uint64, c_void_p
    loaded.play_out.restype = loaded.risk_of.restype = loaded.settled_risk.restype = c_float
    return loaded
