"""Things that go wrong between a bot and Telegram, on demand."""

from __future__ import annotations

import asyncio
import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from .chats import Chat
from .errors import ApiError, Json, too_many_requests
from .schema import METHODS
from .updates import UpdateQueue

LARGEST_UPDATE = 512 * 1024


@dataclass(frozen=True)
class Fault:
    """What happens to one call. Make one with a class method."""

    kind: Literal["error", "not_json", "hang", "drop", "delay"]
    effect: bool = False
    seconds: float | None = None
    status: int = 0
    reply: Json | None = None

    @classmethod
    def error(cls, code: int, description: str, **parameters: int) -> Self:
        return cls("error", status=code, reply=ApiError(code, description, **parameters).to_json())

    @classmethod
    def flood(cls, retry_after: int = 1) -> Self:
        return cls("error", status=429, reply=too_many_requests(retry_after).to_json())

    @classmethod
    def restart(cls) -> Self:
        return cls.error(500, "Internal Server Error: restart")

    @classmethod
    def bad_gateway(cls) -> Self:
        return cls.error(502, "Bad Gateway")

    @classmethod
    def not_json(cls, status: int = 502, *, effect: bool = False) -> Self:
        """A proxy's HTML page."""
        return cls("not_json", effect, status=status)

    @classmethod
    def hang(cls, *, effect: bool = False, seconds: float | None = None) -> Self:
        """No reply until the client gives up, the rule is removed or `seconds` pass."""
        return cls("hang", effect, seconds)

    @classmethod
    def drop(cls, *, effect: bool = False) -> Self:
        return cls("drop", effect)

    @classmethod
    def delay(cls, seconds: float) -> Self:
        """The call works, but only after `seconds`, even if the client has left by then."""
        return cls("delay", True, seconds)

    @classmethod
    def assortment(cls) -> list[Self]:
        """One of each passing fault."""
        return [
            cls.flood(),
            cls.restart(),
            cls.bad_gateway(),
            cls.not_json(),
            cls.hang(seconds=2),
            cls.hang(effect=True, seconds=2),
            cls.drop(),
            cls.drop(effect=True),
            cls.delay(0.5),
        ]


@dataclass(eq=False)
class Rule:
    faults: Sequence[Fault]
    methods: Collection[str] | None = None
    chat_id: int | None = None
    times: int | None = None
    share: float = 1.0
    when: Callable[[Json], object] | None = None
    hits: int = 0
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def remove(self) -> None:
        """Stop the rule, and drop the calls that hang on it."""
        self.lifted.set()

    lift = remove

    def matches(self, method: str, chat_id: int | None, params: Json) -> bool:
        return (
            not self.lifted.is_set()
            and self.hits != self.times
            and (self.methods is None or method in self.methods)
            and self.chat_id in (None, chat_id)
            and (self.when is None or bool(self.when(params)))
        )


class Faults:
    def __init__(self, updates: UpdateQueue, rng: random.Random) -> None:
        self._updates = updates
        self._rng = rng
        self._rules: list[Rule] = []
        self._outage: Rule | None = None

    def add(
        self,
        fault: Fault,
        *,
        method: str | Collection[str] | None = None,
        chat: Chat | int | None = None,
        times: int | None = 1,
        when: Callable[[Json], object] | None = None,
    ) -> Rule:
        """Spoil the next `times` matching calls, or with None all until the rule is removed."""
        chat_id = chat.id if isinstance(chat, Chat) else chat
        return self._keep(Rule([fault], self._methods(method), chat_id, times, when=when))

    def random(
        self,
        share: float,
        kinds: Sequence[Fault] | None = None,
        *,
        method: str | Collection[str] | None = None,
    ) -> Rule:
        """Spoil a share of calls, drawn from the sandbox's seed."""
        if not 0 <= share <= 1:
            raise ValueError(f"a share is between 0 and 1, not {share}")
        return self._keep(Rule(kinds or Fault.assortment(), self._methods(method), share=share))

    def outage(self, fault: Fault | None = None) -> Rule:
        """Until lifted, every call hangs (or meets `fault`) and no update gets through."""
        if self._outage:
            self._outage.lift()
        self._outage = Rule([fault or Fault.hang()])
        return self._outage

    @property
    def current_outage(self) -> Rule | None:
        return self._outage if self._outage and not self._outage.lifted.is_set() else None

    def clear(self) -> None:
        for rule in self._rules:
            rule.remove()
        self._rules = []
        if self._outage:
            self._outage.lift()

    def redeliver(self, update: Json | None = None) -> None:
        """Send a recent update again (the latest by default), confirmed or not."""
        self._updates.redeliver(update)

    def enlarge_next_update(self, size: int = LARGEST_UPDATE) -> None:
        """Pad it to this many bytes, as a long message full of links would."""
        self._updates.next_size = size

    def jump_update_id(self, *, lower: bool = True) -> None:
        """Number the next updates from a random place, as after a week of silence."""
        self._updates.jump(lower=lower)

    def pick(self, method: str, chat_id: int | None, params: Json) -> tuple[Rule, Fault] | None:
        """The first rule that strikes this call, and how."""
        for rule in [outage] if (outage := self.current_outage) else self._rules:
            if rule.matches(method, chat_id, params) and self._rng.random() < rule.share:
                rule.hits += 1
                return rule, self._rng.choice(rule.faults)
        return None

    def _keep(self, rule: Rule) -> Rule:
        self._rules = [*(old for old in self._rules if not old.lifted.is_set()), rule]
        return rule

    def _methods(self, method: str | Collection[str] | None) -> Collection[str] | None:
        if method is None:
            return None
        names = {method} if isinstance(method, str) else set(method)
        if unknown := names.difference(METHODS):
            raise ValueError(f"the sandbox has no method {', '.join(sorted(unknown))}")
        return names
