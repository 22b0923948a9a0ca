"""Where a table stands, and how it came to be."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True, slots=True)
class Venue:
    """A group, or one topic of it. A table without a venue is seen by its players alone."""

    group_id: int
    topic_id: int | None = None
    title: str = ""
    language: str | None = None


class Origin(StrEnum):
    OPENED = auto()
    REMATCH = auto()
    INVITATION = auto()
    CHALLENGE = auto()  # for two; a larger one is an invitation
    QUEUE = auto()
    TOURNAMENT = auto()

    @property
    def deals_by_itself(self) -> bool:
        """Whether the company is settled beforehand, so that no host has to say it is complete."""
        return self not in (Origin.OPENED, Origin.INVITATION)
