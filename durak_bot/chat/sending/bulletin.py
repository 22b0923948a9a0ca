"""Keeping a tournament's one message true, and posting its last picture."""

from collections.abc import Callable

from telegram.error import TelegramError

from durak_bot.language.words import words_for
from durak_bot.store import bulletins
from durak_bot.store.bulletins import BulletinRow
from durak_bot.tournament.standings import has_results
from durak_bot.tournament.state import Stage, Tournament

from ..content import Content
from ..failures import Failure, classify
from ..features import standings
from ..features import tournaments as screen
from ..orders import Orders, Reply
from .budgets import Kind
from .context import SendContext
from .lanes import Job
from .screen_jobs import LIFETIME_SECONDS


class Bulletin(Job):
    """It serves one chat. Its row is stored after each call, since those are few."""

    def __init__(
        self,
        context: SendContext,
        tournament: Tournament,
        row: BulletinRow | None,
        on_done: Callable[["Bulletin"], None],
    ) -> None:
        self.tournament = tournament
        self.chat_id = chat_id = tournament.venue.group_id
        self.has_moved = False  # the group has become a supergroup
        self._context = context
        self._on_done = on_done
        row = row or BulletinRow(tournament.id, chat_id)
        if row.chat_id != chat_id:
            # A supergroup is shown all anew, unless the tournament was done with before.
            version = row.version if row.has_podium else 0
            row = row._replace(chat_id=chat_id, message_id=None, version=version)
        self._row = self._saved = self._if_sent = row
        self._reposts = 0
        self._replaced: list[int] = []  # messages that are yet to be deleted
        self._topic_id = tournament.venue.topic_id
        self._takes_photos = True

    def __str__(self) -> str:
        return f"tournament={self.tournament.id}"

    def show(self, tournament: Tournament, reposts: int) -> None:
        self.tournament, self._reposts = tournament, reposts
        if self.is_done():
            self._on_done(self)
        else:
            self.kind = self._kind()
            self._context.lanes.add(self.chat_id, self)

    def lifetime(self) -> float:
        return LIFETIME_SECONDS

    def is_done(self) -> bool:
        is_shown = not (self._is_behind() or self._owes_podium())
        return self.has_moved or (is_shown and self._saved == self._row)

    async def call(self) -> None:
        if self._is_behind():
            await self._show_standings()
        elif self._owes_podium():
            self._if_sent = self._row._replace(has_podium=True)
            await self._send(
                standings.podium(words_for(self.tournament.venue.language), self.tournament)
            )
            self._row = self._if_sent
        await self._save()
        self.kind = self._kind()

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        if failure == Failure.MESSAGE_GONE and self._row.message_id is not None:
            self._row = self._row._replace(message_id=None)
        elif failure == Failure.NO_PHOTOS and self._takes_photos:
            self._takes_photos = False
        elif failure == Failure.TOPIC_GONE and self._topic_id is not None:
            self._topic_id = None
        else:
            await self._context.report(failure, error, self.chat_id)
            if failure == Failure.UPGRADED:
                self.has_moved = True
            else:
                self._row = self._if_sent

    def give_up(self) -> None:
        self._row = self._saved = self._row._replace(
            version=self.tournament.version,
            posting=self._posting(),
            has_podium=not self.tournament.is_open,
        )

    def left_lane(self) -> None:
        self._on_done(self)

    async def _show_standings(self) -> None:
        old, content = self._row, self._content()
        self._if_sent = new = old._replace(version=self.tournament.version, posting=self._posting())
        if old.message_id is None or old.posting < new.posting:
            new = new._replace(message_id=await self._send(content))
            self._replaced += [old.message_id] if old.message_id else []
        else:
            try:
                await self._context.api.edit(self.chat_id, old.message_id, content)
            except TelegramError as error:
                if classify(error) != Failure.UNCHANGED:
                    raise
        self._row = new

    async def _send(self, content: Content) -> int:
        context = self._context
        photo = await context.draw(content.scene) if content.scene and self._takes_photos else None
        message_id = await context.api.send(
            self.chat_id,
            self._topic_id,
            content,
            photo=photo,
            silent=self._row.message_id is not None and not content.scene,
        )
        context.clutter.add(self.chat_id, self._topic_id, content)
        return message_id

    async def _save(self) -> None:
        orders, service = Orders(), self._context.service
        for message_id in self._replaced:
            orders.reply(self.chat_id, Reply("delete", message_id=message_id))
        async with service.database.write() as connection:
            await bulletins.save(connection, self._row)
            stored = await orders.store(connection, service)
        self._saved, self._replaced = self._row, []
        self._context.take(stored)

    def _content(self) -> Content:
        tournament, service = self.tournament, self._context.service
        timing, clock = service.timing, service.clock
        return screen.bulletin(
            words_for(tournament.venue.language),
            tournament,
            timing.limits(tournament.pace),
            timing.longest_round(tournament.pace),
            clock.to_wall(timing.stage_ends_at(tournament) + clock.lost_seconds),
            self._context.api.bot.username,
        )

    def _posting(self) -> int:
        """The standings come as a new message, since the sign-up may lie far above by then."""
        return self._reposts + (self.tournament.round > 0)

    def _is_behind(self) -> bool:
        return self._row.version < self.tournament.version or self._row.posting < self._posting()

    def _owes_podium(self) -> bool:
        tournament = self.tournament
        return not (tournament.is_open or self._row.has_podium) and has_results(tournament)

    def _kind(self) -> Kind:
        if self.tournament.round == 0:
            return Kind.LOBBY
        if self.tournament.stage == Stage.OVER:
            return Kind.RESULT
        return Kind.NEW_BOARD if self._row.posting < self._posting() else Kind.BOARD
