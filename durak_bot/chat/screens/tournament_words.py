"""The words that may follow /tournament: a wait, a number of rounds, and those of /durak."""

import re
from functools import cache
from typing import Any, NamedTuple

from durak_bot.language.words import catalogues
from durak_bot.tournament.state import USUAL_ROUNDS

from .shortcuts import Contradiction, parse_shortcuts

UNITS = ("minutes", "hours", "rounds")
# A whole number and a word. The half of a time such as 1.5h or 20:30 is none.
_AMOUNT = re.compile(r"(?<![0-9])(?<![0-9][.,:])([0-9]{1,9}) ?([^\W\d_]+)\.?")


class Plan(NamedTuple):
    changes: dict[str, Any]
    rounds: int
    wait: int  # in seconds


def parse_plan(text: str) -> Plan:
    """Raises what `parse_shortcuts` does. Here `8h` is a wait, and never a pace."""
    found: dict[str, re.Match[str]] = {}

    def take(amount: re.Match[str]) -> str:
        if (unit := _units().get(amount[2].casefold())) is None:
            return amount[0]
        if found.setdefault(unit, amount) is not amount:
            raise Contradiction(found[unit][0], amount[0])
        return " "

    changes = parse_shortcuts(_AMOUNT.sub(take, text))
    numbers = {unit: int(amount[1]) for unit, amount in found.items()}
    wait = 60 * numbers.get("minutes", 0) + 3600 * numbers.get("hours", 0)
    return Plan(changes, numbers.get("rounds", USUAL_ROUNDS), wait)


@cache
def _units() -> dict[str, str]:
    return {
        word.strip(): unit
        for words in catalogues().values()
        for unit in UNITS
        for word in words.plain(f"unit-{unit}").split(",")
    }
