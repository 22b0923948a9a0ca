"""What a page asks for. Each request is answered once it is committed."""

from contextlib import suppress

from durak_bot.screens import coaching
from durak_bot.service import agenda, requests
from durak_bot.service.actions import AlreadyDone, Service
from durak_bot.service.coaching import hints, records, reviews
from durak_bot.service.feed import Reaction
from durak_bot.service.playing import moves
from durak_bot.service.rate_limit import RateLimit
from durak_bot.table.previews import previews
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import AskHint, AskReview, Play, React, Rematch, ShowReplay

from . import frames, messages, replay
from .attention import Attention
from .causes import LiveCause
from .frames import Json
from .limits import SocketLimits
from .page import Page
from .rooms import Rooms


class Handlers:
    def __init__(
        self, service: Service, rooms: Rooms, attention: Attention, limits: SocketLimits
    ) -> None:
        self._service = service
        self._rooms = rooms
        self._attention = attention
        self._reactions = RateLimit(limits.reactions_per_second, limits.reaction_burst)

    async def handle(self, page: Page, question: messages.Question) -> Json | None:
        """Gives what the answer holds, or raises the Refusal."""
        match question:
            case messages.Submit():
                with suppress(AlreadyDone):
                    return await self._submit(page, question)
            case messages.ListTables():
                return {"tables": await self.tables(page)}
            case messages.Foresee():
                if (table := page.table) is None or (seat := page.seat) is None:
                    raise Refusal(Cause.NOT_YOUR_TABLE)
                seen = self._service.view(table, seat)
                return frames.questions(page.words, seen, previews(table, seat))
            case messages.Open():
                await self._attention.look_away(page)
                await self._rooms.enter(page, question.ticket)
                page.tables = await self.tables(page)
                page.send({"type": "tables", "tables": page.tables})
        return None

    async def tables(self, page: Page) -> list[Json]:
        service = self._service
        return [
            frames.listed(
                page.words, service.view(table, seat), service.tickets.issue("watch", table.id)
            )
            for _, table, seat in (await agenda.of(service, page.actor.person.id)).entries
            if table.game
        ]

    async def _submit(self, page: Page, question: messages.Submit) -> Json | None:
        service, actor, request = self._service, page.actor, question.request
        action_id = f"live:{actor.person.id}:{question.id}"
        match request:
            case Play():
                await self._play(page, request, action_id)
            case AskHint():
                table = await requests.submit(service, actor, request)
                found, seen = await hints.search(service, table.as_playing(), actor.person.id)
                return {"text": coaching.hint(page.words, seen, found), "move": str(found.move)}
            case ShowReplay() | AskReview():
                await requests.submit(service, actor, request)
                return {"pages": await self._look_back(page, request)}
            case React():
                self._react(page, request)
            case Rematch():
                table = await requests.submit(service, actor, request, action_id)
                if actor.person.id in table.booked:
                    return {"text": page.words.plain("rematch-booked")}
            case _:
                await requests.submit(service, actor, request, action_id)
        return None

    async def _play(self, page: Page, play: Play, action_id: str) -> None:
        """A repeat gets the answer that the first sending had."""
        await self._service.batching.wait()
        try:
            await requests.submit(self._service, page.actor, play, action_id)
        except AlreadyDone:
            if not await self._service.perform(moves.was_played(play.table_id, action_id)):
                raise Refusal(Cause.TABLE_CHANGED) from None

    async def _look_back(self, page: Page, request: ShowReplay | AskReview) -> list[Json]:
        service, person_id = self._service, page.actor.person.id
        game = await records.past_game(service, request.table_id, person_id)
        table = service.view(game.table, game.seat)
        if isinstance(request, ShowReplay):
            return replay.replay(page.words, table, game)
        return replay.review(
            page.words, table, game, await reviews.wait_for(service, person_id, table.id)
        )

    def _react(self, page: Page, react: React) -> None:
        """It is passed on, and never stored."""
        if (table := page.table) is None or table.id != react.table_id:
            raise Refusal(Cause.NOT_YOUR_TABLE)
        seat = react.seat_of(table, page.actor)
        if not self._reactions.allows(page.actor.person.id):
            raise Refusal(LiveCause.SLOW_DOWN)
        self._service.notices.tell(Reaction(table.series, table.id, seat.key, react.emoji))


def is_slow(question: messages.Question) -> bool:
    """It waits for a search, and so must not hold up a move."""
    return isinstance(question, messages.Submit) and isinstance(
        question.request, AskHint | AskReview
    )
