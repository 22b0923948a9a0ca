"""A source of news that others may follow for a while."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

_News = TypeVar("_News")


class Followed(Generic[_News]):
    def __init__(self) -> None:
        self._followers: list[Callable[[_News], None]] = []

    @contextmanager
    def followed_by(self, follower: Callable[[_News], None]) -> Iterator[None]:
        """The follower must return at once."""
        self._followers.append(follower)
        try:
            yield
        finally:
            self._followers.remove(follower)

    def _pass_on(self, news: _News) -> None:
        for follower in self._followers:
            follower(news)
