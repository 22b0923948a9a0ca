"""One lane a chat: one call in flight, the chat's own budget, and its own pause after a failure."""

import asyncio
import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache
from telegram.error import TelegramError

from durak_bot.store import StoreUnavailable

from ..failures import WORTH_RETRYING, Failure, classify
from ..metrics import ChatMetrics
from ..tuning import Tuning
from .budgets import (
    FOR_ANYBODY,
    IN_THE_BACKGROUND,
    PATIENCE,
    SHORTEST_WAIT,
    ChatBudget,
    Priority,
    Rates,
    now,
    urgency,
)
from .gate import Gate, Ticket

log = logging.getLogger(__name__)

LIFETIME_SECONDS = 24 * 3600.0
LONGEST_PAUSE_SECONDS = 60.0
CROWD_FROM = 30  # waiting replies and lobbies
# A chat is taken to have a game for this long after one of its screens.
GAME_SECONDS = 900.0
YIELD_SECONDS, YIELD_TIMES = 0.004, 10


class Delivery(ABC):
    """Work for one chat. It stays in its lane for as long as it has a call to make."""

    priority: Priority
    on_leave: Callable[[], None]
    not_before: float = -math.inf
    since: float = 0.0
    due_at: float = math.inf
    is_reply = is_finished = False

    @abstractmethod
    async def call(self) -> None: ...

    @abstractmethod
    async def refused(self, failure: Failure, error: TelegramError) -> None:
        """Telegram said no. Change the call, or give it up."""

    def lifetime(self, tuning: Tuning) -> float:
        """For how many seconds a failing call is tried."""
        return tuning.reply_lifetime if self.is_reply else LIFETIME_SECONDS

    def is_done(self) -> bool:
        return self.is_finished

    def has_call(self) -> bool:
        """Asked at the moment it may send. It may find that nothing has changed."""
        return not self.is_done()

    def give_up(self) -> None:
        self.is_finished = True

    def chat_keeps_failing(self) -> None:  # noqa: B027
        """Calls have failed here for minutes, while other chats got theirs."""


class Lanes:
    def __init__(
        self,
        rates: Rates,
        tuning: Tuning,
        metrics: ChatMetrics,
        tasks: asyncio.TaskGroup,
        is_saving: Callable[[], bool],
    ) -> None:
        self.is_saving = is_saving
        self.rates = rates
        self.tuning = tuning
        self.metrics = metrics
        self.gate = Gate(rates.overall_per_second)
        self.last_reply_at = now()
        self._tasks = tasks
        self._lanes: dict[int, Lane] = {}
        self._starting = 0
        self._with_games: TTLCache[int, None] = TTLCache(math.inf, GAME_SECONDS, now)

    @property
    def is_crowded(self) -> bool:
        return self._starting + self.gate.crowd >= CROWD_FROM

    def has_game(self, chat_id: int) -> bool:
        return chat_id in self._with_games

    def add(self, chat_id: int, delivery: Delivery, on_leave: Callable[[], None]) -> None:
        """Queue it, or update its place in the queue. `on_leave` is called when it is removed."""
        delivery.on_leave = on_leave
        if (lane := self._lanes.get(chat_id)) is None:
            lane = self._lanes[chat_id] = Lane(self, chat_id)
            self._starting += 1
            self._tasks.create_task(self._run(lane))
        if delivery.priority not in FOR_ANYBODY and delivery.priority != Priority.CALL:
            self._with_games[chat_id] = None
        lane.add(delivery)

    def deliveries(self, chat_id: int) -> list[Delivery]:
        return list(self._lanes[chat_id].queued) if chat_id in self._lanes else []

    def unsent(self) -> int:
        return sum(len(lane.queued) for lane in self._lanes.values())

    def is_busy(self) -> bool:
        """Whether any call is under way, or could be."""
        return any(lane.is_busy for lane in self._lanes.values())

    def is_stuck(self, seconds: float) -> bool:
        """Whether work has waited this long, with no reply from Telegram to any call."""
        then = now() - seconds
        waiting = (each for lane in self._lanes.values() for each in lane.queued)
        return self.last_reply_at < then and any(each.since < then for each in waiting)

    async def _run(self, lane: "Lane") -> None:
        self._starting -= 1
        try:
            await lane.run()
        finally:
            del self._lanes[lane.chat_id]


class Lane:
    def __init__(self, lanes: Lanes, chat_id: int) -> None:
        self.chat_id = chat_id
        self.queued: dict[Delivery, Priority] = {}  # with the priority that each was last queued as
        self.is_busy = True
        self._lanes = lanes
        self._budget = ChatBudget(lanes.rates, is_group=chat_id < 0)
        self._wake = asyncio.Event()
        self._sleeps_until = math.inf
        self._ticket: Ticket | None = None
        self._paused_until = -math.inf
        self._failures = 0
        self._failing_since = math.inf

    def add(self, delivery: Delivery) -> None:
        moment = now()
        if delivery not in self.queued:
            delivery.since, delivery.due_at = moment, math.inf
        elif self.queued[delivery] != delivery.priority:
            # A hand that waited in the background must not jump the queue when its turn comes.
            delivery.due_at = moment - urgency(self.queued[delivery], moment - delivery.due_at)
        self.queued[delivery] = delivery.priority
        ready_at = max(moment, delivery.not_before)
        delivery.due_at = min(delivery.due_at, ready_at + PATIENCE[delivery.priority])
        if self._ready_at(delivery) < self._sleeps_until:
            self.is_busy = True
            self._wake.set()
        if self._ticket:
            self._lanes.gate.queue(self._ticket, delivery.priority, delivery.due_at)

    async def run(self) -> None:
        """Returns once there is nothing to send, and earlier calls no longer limit the chat."""
        while self.queued or now() < self._limits_end_at():
            if self._next_delivery() is None:
                await self._sleep()
                await self._yield_to_taps()
                continue
            self._ticket = ticket = self._lanes.gate.ticket()
            for waiting in self.queued:
                self._lanes.gate.queue(ticket, waiting.priority, waiting.due_at)
            permit, self._ticket = await ticket, None
            # The wait may have brought a newer state, or a more urgent delivery.
            if delivery := self._next_delivery():
                await self._attempt(delivery)
            else:
                self._lanes.gate.refund(permit)
            permit.hand_back()

    def _limits_end_at(self) -> float:
        return max(self._budget.empties_at(), self._paused_until)

    def _ready_at(self, delivery: Delivery) -> float:
        return max(
            delivery.not_before, self._budget.opens_at(delivery.priority), self._paused_until
        )

    def _next_delivery(self) -> Delivery | None:
        moment = now()

        def place(delivery: Delivery) -> tuple[bool, float]:
            # In private, a reply that came first must stay above the hand.
            priority = delivery.priority
            yields = self.chat_id < 0 and (
                priority == Priority.REPLY or priority in IN_THE_BACKGROUND
            )
            return yields, -urgency(priority, moment - delivery.due_at)

        for delivery in sorted(self.queued, key=place):
            if self._ready_at(delivery) <= moment and self._keep_if_needed(delivery):
                return delivery
        return None

    def _keep_if_needed(self, delivery: Delivery) -> bool:
        try:
            if delivery.has_call():
                return True
        except Exception:
            log.exception("%s cannot be made", delivery)
            delivery.give_up()
        self._remove(delivery)
        return False

    def _remove(self, delivery: Delivery) -> None:
        del self.queued[delivery]
        delivery.on_leave()

    async def _sleep(self) -> None:
        self._wake.clear()
        self.is_busy = False
        until = min(map(self._ready_at, self.queued), default=self._limits_end_at())
        self._sleeps_until = max(until, now() + SHORTEST_WAIT)
        with suppress(TimeoutError):
            async with asyncio.timeout(self._sleeps_until - now()):
                await self._wake.wait()
        self._sleeps_until = math.inf
        self.is_busy = True

    async def _yield_to_taps(self) -> None:
        """Hold background work back for a moment, while a batch of taps is being saved."""
        for _ in range(YIELD_TIMES):
            if not self.queued or not IN_THE_BACKGROUND.issuperset(self.queued.values()):
                return
            await asyncio.sleep(YIELD_SECONDS)
            if not self._lanes.is_saving():
                return

    async def _attempt(self, delivery: Delivery) -> None:
        priority, since, due_at, started = delivery.priority, delivery.since, delivery.due_at, now()
        others_get_through = self._lanes.last_reply_at > self._failing_since
        # What changes from here on is new work, and waits its own turn.
        delivery.since, delivery.due_at = started, math.inf
        try:
            await self._call(delivery)
        except (TelegramError, StoreUnavailable) as error:
            # A call that keeps failing must not stand in front of the chat's other work.
            delivery.since = since
            if classify(error) == Failure.FLOOD:
                delivery.due_at = due_at
            self._pause(delivery, error, others_get_through)
        except Exception:
            log.exception("%s cannot be sent", delivery)
            delivery.give_up()
        else:
            self._failures, self._failing_since = 0, math.inf
            self._lanes.last_reply_at = now()
            waited = now() - since
            self._lanes.metrics.send_delay.labels(priority.name.lower()).observe(waited)
        self._budget.spend(priority, now())
        delivery.due_at = min(delivery.due_at, now() + PATIENCE[delivery.priority])
        if delivery.is_done():
            self._remove(delivery)

    async def _call(self, delivery: Delivery) -> None:
        try:
            await delivery.call()
        except TelegramError as error:
            if (failure := classify(error)) in WORTH_RETRYING:
                raise
            level = logging.WARNING if failure == Failure.REJECTED else logging.DEBUG
            log.log(level, "%s was refused: %s", delivery, error)
            await delivery.refused(failure, error)

    def _pause(self, delivery: Delivery, error: Exception, others_get_through: bool) -> None:
        moment, tuning = now(), self._lanes.tuning
        self._failures += 1
        self._failing_since = min(self._failing_since, moment)
        is_lasting = moment - self._failing_since > tuning.short_outage
        longest = [LONGEST_PAUSE_SECONDS] if is_lasting else []
        self._paused_until = moment + tuning.pause_after(error, self._failures, *longest)
        level = logging.WARNING if self._failures == 4 else logging.DEBUG
        log.log(level, "%s: %s", delivery, error)
        is_flood = classify(error) == Failure.FLOOD
        if is_flood:
            self._lanes.last_reply_at = moment
        is_shut = is_flood and self._paused_until - self._failing_since > tuning.short_outage
        if is_shut or (is_lasting and others_get_through):
            delivery.chat_keeps_failing()
        if moment - delivery.since > delivery.lifetime(tuning):
            log.warning("%s is given up: %s", delivery, error)
            delivery.give_up()
