"""A rating in words. Its numbers are given as text, which no language groups in thousands."""

from durak_bot.table.outcome import RatingChange

from .names import GLUE

PROVISIONAL_MARK = "?"


def shown(number: int, is_provisional: bool) -> str:
    return f"{number}{PROVISIONAL_MARK if is_provisional else ''}"


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def with_change(rating: RatingChange) -> str:
    return f"{shown(rating.number, rating.is_provisional)}{GLUE}({signed(rating.change)})"
