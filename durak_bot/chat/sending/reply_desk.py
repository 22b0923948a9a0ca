"""From the outbox to the lanes: each reply once, and no more of them than is of use."""

import logging
from functools import partial

from cachetools import FIFOCache

from durak_bot.store import StoreUnavailable, outbox
from durak_bot.store.outbox import OutboxRow

from ..orders import Reply
from .context import SendContext
from .replies import ReplyJob
from .waiting_room import WaitingRoom

log = logging.getLogger(__name__)

WAITING_PER_CHAT = 20
WAITING_IN_ALL = 30_000
DONE_REMEMBERED = 4096
CALL_USEFUL_SECONDS = 600.0


class ReplyDesk:
    def __init__(self, context: SendContext, waiting_room: WaitingRoom) -> None:
        self._context = context
        self._waiting_room = waiting_room
        self.began_at = 0.0  # of this term of sending
        self._taken: set[int] = set()
        # A row can be read from the store and sent before its own handler has passed it on.
        self._done_lately: FIFOCache[int, None] = FIFOCache(DONE_REMEMBERED)
        self._read_all = True
        self._announced: set[int] = set()

    def read_later(self, row_id: int | None = None) -> None:
        """This row, or all."""
        if row_id is None:
            self._read_all = True
        else:
            self._announced.add(row_id)

    async def read(self) -> None:
        ids, self._announced = self._announced - self._taken, set()
        read_all, self._read_all = self._read_all, False
        if not (read_all or ids):
            return
        try:
            async with self._context.log.lock, self._context.service.database.read() as connection:
                for row in await outbox.waiting(connection, None if read_all else ids):
                    self.take(row)
        except StoreUnavailable:
            self._read_all = True
            raise

    def take(self, row: OutboxRow) -> None:
        is_done = row.id in self._done_lately or self._context.log.holds_reply(row.id)
        if is_done or row.id in self._taken:
            return
        self._taken.add(row.id)
        if not self._waiting_room.must_wait(row.chat_id):
            self._send_stored(row, is_late=row.created_at < self.began_at)
        elif len(self._waiting_room) < WAITING_IN_ALL:
            self._waiting_room.add(("reply", row.id), partial(self._send_stored, row, True))
        else:
            self._done(row.id)

    def send_unsaved(self, chat_id: int, reply: Reply) -> None:
        """It does not outlive the process, and is not worth a wait."""
        if not self._waiting_room.must_wait(chat_id):
            self._queue(chat_id, ReplyJob(self._context, chat_id, reply, lambda: None, False))

    def _send_stored(self, row: OutboxRow, is_late: bool) -> None:
        done = partial(self._done, row.id)
        try:
            reply = Reply.decode(row.payload)
        except ValueError:
            log.error("A reply in the outbox cannot be read, and is dropped")
            done()
        else:
            job = ReplyJob(self._context, row.chat_id, reply, done, is_late)
            if reply.action == "call":
                job.useful_until = row.created_at + CALL_USEFUL_SECONDS
            self._queue(row.chat_id, job)

    def _queue(self, chat_id: int, job: ReplyJob) -> None:
        lanes = self._context.lanes
        waiting = [other for other in lanes.jobs(chat_id) if isinstance(other, ReplyJob)]
        for other in waiting:
            if job.reply.outdates(other.reply):
                (job if job.reply.action in ("send", "call") else other).give_up()
        if job.is_done() or len(waiting) >= WAITING_PER_CHAT:
            job.left_lane()
        else:
            lanes.add(chat_id, job)

    def _done(self, row_id: int) -> None:
        self._taken.discard(row_id)
        self._done_lately[row_id] = None
        self._context.log.reply_done(row_id)
