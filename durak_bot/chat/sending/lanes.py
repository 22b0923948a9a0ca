"""One lane a chat: one call in flight, the chat's own budget, and its own pause after a failure."""

import asyncio
import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache
from telegram.error import TelegramError

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.store import StoreUnavailable

from ..failures import WORTH_RETRYING, Failure, classify
from ..tuning import Tuning
from .budgets import (
    FOR_ANYBODY,
    IN_THE_BACKGROUND,
    PATIENCE,
    SHORTEST_WAIT,
    ChatBudget,
    Kind,
    Rates,
    now,
    urgency,
)
from .gate import Gate, Ticket

log = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 60.0
CROWD_FROM = 30  # calls for anybody
# A chat is taken to have a game for this long after one of its screens.
GAME_SECONDS = 900.0
GIVE_WAY_SECONDS, GIVE_WAY_TIMES = 0.004, 10


class Job(ABC):
    """Work for one chat. It stays in its lane for as long as it has a call to make."""

    kind: Kind
    not_before: float = -math.inf
    since: float = 0.0
    due_at: float = math.inf

    @abstractmethod
    def lifetime(self) -> float:
        """For how many seconds a failing call is tried."""

    @abstractmethod
    def is_done(self) -> bool: ...

    def has_call(self) -> bool:
        """Asked at the moment the job may send. It may find that nothing has changed."""
        return not self.is_done()

    @abstractmethod
    async def call(self) -> None: ...

    @abstractmethod
    async def refused(self, failure: Failure, error: TelegramError) -> None:
        """Telegram said no. Change the call, or give it up."""

    @abstractmethod
    def give_up(self) -> None: ...

    def chat_keeps_failing(self) -> None:  # noqa: B027
        """Calls have failed here for minutes, while other chats got theirs."""

    @abstractmethod
    def left_lane(self) -> None: ...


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

    def add(self, chat_id: int, job: Job) -> None:
        if (lane := self._lanes.get(chat_id)) is None:
            lane = self._lanes[chat_id] = Lane(self, chat_id)
            self._starting += 1
            self._tasks.create_task(self._run(lane))
        if job.kind not in FOR_ANYBODY and job.kind != Kind.CALL:
            self._with_games[chat_id] = None
        lane.add(job)

    def jobs(self, chat_id: int) -> list[Job]:
        return list(self._lanes[chat_id].jobs) if chat_id in self._lanes else []

    def unsent(self) -> int:
        return sum(len(lane.jobs) for lane in self._lanes.values())

    def is_busy(self) -> bool:
        """Whether any call is under way, or could be."""
        return any(lane.is_busy for lane in self._lanes.values())

    def is_stuck(self, seconds: float) -> bool:
        """Whether work has waited this long, with no reply from Telegram to any call."""
        then = now() - seconds
        jobs = (job for lane in self._lanes.values() for job in lane.jobs)
        return self.last_reply_at < then and any(job.since < then for job in jobs)

    async def _run(self, lane: "Lane") -> None:
        self._starting -= 1
        try:
            await lane.run()
        finally:
            del self._lanes[lane.chat_id]


class Lane:
    def __init__(self, lanes: Lanes, chat_id: int) -> None:
        self.chat_id = chat_id
        self.jobs: dict[Job, Kind] = {}  # with the kind that each was last queued as
        self.is_busy = True
        self._lanes = lanes
        self._budget = ChatBudget(lanes.rates, is_group=chat_id < 0)
        self._wake = asyncio.Event()
        self._ticket: Ticket | None = None
        self._paused_until = -math.inf
        self._failures = 0
        self._failing_since = math.inf

    def add(self, job: Job) -> None:
        moment = now()
        if job not in self.jobs:
            job.since, job.due_at = moment, math.inf
        elif self.jobs[job] != job.kind:
            # A hand that waited in the background must not jump the queue when its turn comes.
            job.due_at = moment - urgency(self.jobs[job], moment - job.due_at)
        self.jobs[job] = job.kind
        job.due_at = min(job.due_at, max(moment, job.not_before) + PATIENCE[job.kind])
        self.is_busy = True
        self._wake.set()
        if self._ticket:
            self._lanes.gate.queue(self._ticket, job.kind, job.due_at)

    async def run(self) -> None:
        """Returns once there is nothing to send, and nothing to remember of the budget."""
        while self.jobs or now() < self._forgets_at():
            if self._next_job() is None:
                await self._sleep()
                await self._give_way()
                continue
            self._ticket = ticket = self._lanes.gate.ticket()
            for waiting in self.jobs:
                self._lanes.gate.queue(ticket, waiting.kind, waiting.due_at)
            permit, self._ticket = await ticket, None
            # The wait may have brought a newer state, or a more urgent job.
            if job := self._next_job():
                await self._attempt(job)
            permit.hand_back()

    def _forgets_at(self) -> float:
        return max(self._budget.empties_at(), self._paused_until)

    def _ready_at(self, job: Job) -> float:
        return max(job.not_before, self._budget.opens_at(job.kind), self._paused_until)

    def _next_job(self) -> Job | None:
        moment = now()

        def place(job: Job) -> tuple[bool, float]:
            # In private, a reply that came first must stay above the hand.
            yields = self.chat_id < 0 and (job.kind == Kind.REPLY or job.kind in IN_THE_BACKGROUND)
            return yields, -urgency(job.kind, moment - job.due_at)

        for job in sorted(self.jobs, key=place):
            if self._ready_at(job) <= moment and self._keep_if_needed(job):
                return job
        return None

    def _keep_if_needed(self, job: Job) -> bool:
        try:
            if job.has_call():
                return True
        except Exception:
            log.exception("%s cannot be made", job)
            job.give_up()
        self._remove(job)
        return False

    def _remove(self, job: Job) -> None:
        del self.jobs[job]
        job.left_lane()

    async def _sleep(self) -> None:
        self._wake.clear()
        self.is_busy = False
        until = min(map(self._ready_at, self.jobs), default=self._forgets_at())
        with suppress(TimeoutError):
            async with asyncio.timeout(max(SHORTEST_WAIT, until - now())):
                await self._wake.wait()
        self.is_busy = True

    async def _give_way(self) -> None:
        """Taps come in batches. Drawing what nobody waits for must not delay the rest of one."""
        for _ in range(GIVE_WAY_TIMES):
            if not self.jobs or not IN_THE_BACKGROUND.issuperset(self.jobs.values()):
                return
            await asyncio.sleep(GIVE_WAY_SECONDS)
            if not self._lanes.is_saving():
                return

    async def _attempt(self, job: Job) -> None:
        kind, since, due_at, started = job.kind, job.since, job.due_at, now()
        others_get_through = self._lanes.last_reply_at > self._failing_since
        # What changes from here on is new work, and waits its own turn.
        job.since, job.due_at = started, math.inf
        try:
            await self._call(job)
        except (TelegramError, StoreUnavailable) as error:
            # A call that keeps failing must not stand in front of the chat's other work.
            job.since = since
            if classify(error) == Failure.FLOOD:
                job.due_at = due_at
            self._pause(job, error, others_get_through)
        except Exception:
            log.exception("%s cannot be sent", job)
            job.give_up()
        else:
            self._failures, self._failing_since = 0, math.inf
            self._lanes.last_reply_at = now()
            waited = now() - since
            self._lanes.metrics.send_delay.labels(kind.name.lower()).observe(waited)
        self._budget.spend(kind, now())
        job.due_at = min(job.due_at, now() + PATIENCE[job.kind])
        if job.is_done():
            self._remove(job)

    async def _call(self, job: Job) -> None:
        try:
            await job.call()
        except TelegramError as error:
            if (failure := classify(error)) in WORTH_RETRYING:
                raise
            level = logging.WARNING if failure == Failure.REJECTED else logging.DEBUG
            log.log(level, "%s was refused: %s", job, error)
            await job.refused(failure, error)

    def _pause(self, job: Job, error: Exception, others_get_through: bool) -> None:
        moment, tuning = now(), self._lanes.tuning
        self._failures += 1
        self._failing_since = min(self._failing_since, moment)
        is_lasting = moment - self._failing_since > tuning.short_outage
        pause = tuning.pause_after(
            error, self._failures, *([LONGEST_PAUSE_SECONDS] if is_lasting else [])
        )
        self._paused_until = moment + pause
        log.log(logging.WARNING if self._failures == 4 else logging.DEBUG, "%s: %s", job, error)
        is_flood = classify(error) == Failure.FLOOD
        if is_flood:
            self._lanes.last_reply_at = moment
        is_shut = is_flood and self._paused_until - self._failing_since > tuning.short_outage
        if is_shut or (is_lasting and others_get_through):
            job.chat_keeps_failing()
        if moment - job.since > job.lifetime():
            log.warning("%s is given up: %s", job, error)
            job.give_up()
