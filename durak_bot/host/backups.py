"""A backup a day in BACKUP_DIR, made by the worker that sends."""

import asyncio
import logging
import os
import time
from pathlib import Path

from durak_bot.chat.orders import Orders, Reply
from durak_bot.chat.sending.election import SenderElection
from durak_bot.errors import HostError
from durak_bot.language.words import words_for
from durak_bot.service.actions import Service
from durak_bot.store import StoreUnavailable, people
from durak_bot.store.tools.backup import back_up
from durak_bot.table.seats import Person

from .logs import redact

log = logging.getLogger(__name__)

KEPT = 7  # as /privacy says
LOOK_SECONDS = 2.0
RETRY_SECONDS = 3600.0


def examine_folder(folder: Path) -> str:
    """Raises HostError if the folder can be neither written to nor made."""
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise HostError(f"{nearest} is not a folder that this user may write to. Mend BACKUP_DIR.")
    return f"one a day goes to {folder}."


class DailyBackups:
    def __init__(
        self, folder: Path, url: str, bot_id: int, service: Service, election: SenderElection
    ) -> None:
        self._folder = folder
        self._url = url
        self._prefix = f"durak-{bot_id}-"  # two bots may share the folder
        self._service = service
        self._election = election
        self._next_try = 0.0
        self._told_on = ""

    async def run(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            await self.make_if_due()

    async def make_if_due(self) -> None:
        clock = self._service.clock
        if not self._election.sender or clock() < self._next_try:
            return
        self._next_try = clock() + RETRY_SECONDS
        day = time.strftime("%Y-%m-%d", time.gmtime(clock.to_wall(clock())))
        try:
            await asyncio.to_thread(self._make, self._folder / f"{self._prefix}{day}.sqlite")
        except (HostError, OSError) as error:
            log.error("The daily backup failed: %s", error)
            if self._told_on != day:
                self._told_on = day
                await self._tell_owners(redact(str(error)))

    def _make(self, target: Path) -> None:
        if target.is_file():
            return
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        pattern = f"{self._prefix}????-??-??.sqlite"
        for left_by_a_crash in self._folder.glob(f"{pattern}.*.draft*"):
            left_by_a_crash.unlink()
        back_up(self._url, target)
        log.info("Saved %s", target)
        for old in sorted(set(self._folder.glob(pattern)) - {target}, reverse=True)[KEPT - 1 :]:
            old.unlink()

    async def _tell_owners(self, cause: str) -> None:
        owners = list(self._service.access.owners)

        def notice(owner: Person | None) -> Reply:
            words = words_for(owner.speaks if owner else None)
            return Reply("send", words.html("backup-failed", cause=cause))

        def tell(orders: Orders, known: dict[int, Person]) -> None:
            for owner_id in owners:
                orders.reply(owner_id, notice(known.get(owner_id)))

        try:
            await self._election.order_with(
                self._service, lambda work: people.find(work.connection, owners), tell
            )
        except StoreUnavailable:  # a full disk fails both
            for owner_id in owners:
                self._election.send_unsaved(owner_id, notice(None))
