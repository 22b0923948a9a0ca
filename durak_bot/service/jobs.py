"""Slow work that follows an action, outside any transaction."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar


@dataclass(frozen=True)
class Job:
    """Its fields are stored as JSON. It outlives a crash, and may then run twice."""

    kind: ClassVar[str]


# What carries out each kind of job. A front end may have kinds of its own.
Runners = Mapping[type[Job], Callable[[Any], Awaitable[None]]]
