"""A tournament's message, with its sign-up or standings, and the podium that is posted last."""

import asyncio
from functools import partial

from telegram.error import TelegramError

from durak_bot.language.words import words_for
from durak_bot.store import bulletins, tournaments
from durak_bot.store.bulletins import BulletinRow
from durak_bot.tournament.standings import has_results
from durak_bot.tournament.state import Stage, Tournament

from ..content import Content, start_url
from ..failures import Failure
from ..features.bulletin import Links, bulletin
from ..features.standings import podium
from ..orders import Orders, Reply
from .budgets import Priority
from .environment import Environment
from .follower import Follower
from .message import SyncedMessage


class TournamentMessage(SyncedMessage):
    """It makes one update and stores its row. The follower then rereads, to see what is next."""

    def __init__(
        self, env: Environment, tournament: Tournament, row: BulletinRow, posting: int
    ) -> None:
        super().__init__(env, row.chat_id, tournament.venue.topic_id, row.message_id)
        self.tournament, self.posting = tournament, posting
        self.row = self._row_if_sent = row
        self.is_given_up = False
        self._orders = Orders()  # to delete the messages that were replaced

    def __str__(self) -> str:
        return f"tournament={self.tournament.id}"

    def render(self) -> Content:
        tournament, service, bot = self.tournament, self.env.service, self.env.api.bot.username
        word, live = service.tickets.for_tournament(tournament.id), self.env.links
        # Without the main Mini App, the way to the page is through the private chat.
        watch = (live.over_group(word) or start_url(bot, word)) if live else None
        words, links = words_for(tournament.venue.language), Links(bot, word, watch)
        return bulletin(words, tournament, service.timing, service.clock.now(), links)

    def current_priority(self) -> Priority:
        if self.tournament.round == 0:
            return Priority.LOBBY
        if self.tournament.stage == Stage.OVER:
            return Priority.RESULT
        return Priority.NEW_BOARD if self.row.posting < self.posting else Priority.BOARD

    def wants_new_message(self) -> bool:
        # The next update will not know of an edit that timed out, and may yet be carried out.
        has_edit_astray = self._may_yet_show is not None
        return self.must_post or has_edit_astray or self.row.posting < self.posting

    def discard(self) -> None:
        if self.message_id is not None:
            self._orders.reply(self.chat_id, Reply("delete", message_id=self.message_id))
        super().discard()

    async def call(self) -> None:
        self._row_if_sent = self.row._replace(version=self.tournament.version, posting=self.posting)
        await self.sync(silent=self.message_id is not None)
        await self._save()

    async def failed(self, failure: Failure, error: TelegramError) -> None:
        if failure == Failure.TOPIC_GONE and self.topic_id is not None:
            self.topic_id = None
            return
        await self.env.report(failure, error, self.chat_id)
        if failure == Failure.UPGRADED:
            self.is_finished = True
        else:
            await self._save()

    def give_up(self) -> None:
        self.is_finished = self.is_given_up = True

    def updated_row(self) -> BulletinRow:
        return self._row_if_sent._replace(message_id=self.message_id)

    async def _save(self) -> None:
        # Set first: if the store fails, the call that is retried must not post a second message.
        self.row = self.updated_row()
        await self.env.order(self._orders, partial(bulletins.save, row=self.row))
        self.is_finished = True


class PodiumMessage(TournamentMessage):
    is_replaceable = False

    def __init__(
        self, env: Environment, tournament: Tournament, row: BulletinRow, posting: int
    ) -> None:
        super().__init__(env, tournament, row, posting)
        self.message_id = None  # the row's is that of the standings

    def render(self) -> Content:
        return podium(words_for(self.tournament.venue.language), self.tournament)

    async def call(self) -> None:
        await self.sync(silent=self.row.message_id is not None and not self.render().scene)
        await self._save()

    def updated_row(self) -> BulletinRow:
        return self.row._replace(has_podium=True)


class TournamentFollower(Follower):
    def __init__(self, env: Environment, wake: asyncio.Event) -> None:
        super().__init__(env, wake)
        self._queued: dict[int, TournamentMessage] = {}

    async def load_all(self) -> None:
        async with self.env.service.database.read() as connection:
            for tournament_id in await tournaments.ids(connection):
                self.mark_stale(tournament_id)

    async def load(self, subject_id: int) -> None:
        # Looked up first: if it finishes during the read, the row that is read may be too old.
        message = self._queued.get(subject_id)
        async with self.env.service.database.read() as connection:
            tournament = await tournaments.find(connection, subject_id)
            row, reposts = await bulletins.find(connection, subject_id)
        if tournament is None or tournament.is_archived:
            return
        # The standings come as a new message, since the sign-up may lie far above by then.
        posting = reposts + tournament.plan.announcements + (tournament.round > 0)
        if message and message.chat_id != tournament.venue.group_id:
            message.give_up()
            message = None
        message = message or self._next_message(tournament, row, posting)
        if message and not message.is_finished:
            message.tournament, message.posting = tournament, posting
            message.priority = message.current_priority()
            self._queued[subject_id] = message
            self.env.lanes.add(message.chat_id, message, partial(self._left_lane, message))

    def _next_message(
        self, tournament: Tournament, row: BulletinRow | None, posting: int
    ) -> TournamentMessage | None:
        chat_id = tournament.venue.group_id
        row = row or BulletinRow(tournament.id, chat_id)
        if row.chat_id != chat_id:
            # The group is now a supergroup. It gets a new message, unless all was over before.
            version = row.version if row.has_podium else 0
            row = row._replace(chat_id=chat_id, message_id=None, version=version)
        if row.version < tournament.version or row.posting < posting:
            return TournamentMessage(self.env, tournament, row, posting)
        if not (tournament.is_open or row.has_podium) and has_results(tournament):
            return PodiumMessage(self.env, tournament, row, posting)
        return None

    def _left_lane(self, message: TournamentMessage) -> None:
        if self._queued.get(message.tournament.id) is message:
            del self._queued[message.tournament.id]
        if not message.is_given_up:
            self.mark_stale(message.tournament.id)
