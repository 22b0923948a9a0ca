"""The rules and the pace, as choices that a person can change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from durak_bot.rules import RULE_CHOICES, Rules

from .clock import Pace
from .refusals import Cause, Refusal

Changes = Mapping[str, Any]  # fields of `Rules`, and "pace"

CLASSIC = "classic"  # in place of a rule's name, it resets them all
CHOICES: Mapping[str, tuple[Any, ...]] = {**RULE_CHOICES, "pace": tuple(Pace)}
# Showing the trump is a way to transfer.
_IMPLIED = {("show_trump", True): {"transfer": True}, ("transfer", False): {"show_trump": False}}


def word_for(value: object) -> str:
    """A rule's value in requests and in the catalogues."""
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


def change_for(name: str, word: str) -> Changes:
    if name == CLASSIC:
        return {each: values[0] for each, values in CHOICES.items()}
    for value in CHOICES.get(name, ()):
        if word_for(value) == word:
            return {name: value, **_IMPLIED.get((name, value), {})}
    raise Refusal(Cause.STALE)


def combine(rules: Rules, pace: Pace, changes: Changes) -> tuple[Rules, Pace]:
    fields = {name: value for name, value in changes.items() if name != "pace"}
    return replace(rules, **fields), Pace(changes.get("pace", pace))
