"""What a page asks for: each is one action of the service, answered once it is committed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeVar

from durak_bot.screens import coaching
from durak_bot.service import queries
from durak_bot.service.actions import Action, AlreadyDone, Service
from durak_bot.service.coaching import hints, records, reviews
from durak_bot.service.feed import Reaction
from durak_bot.service.people import leaving
from durak_bot.service.playing import departures, moves
from durak_bot.service.rate_limit import RateLimit
from durak_bot.service.seating import lobbies, rematch
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Seat

from . import frames, messages, replay
from .attention import Attention
from .causes import LiveCause
from .frames import Json
from .limits import SocketLimits
from .messages import AtTable, Press, Request
from .page import Page
from .rooms import Rooms

_T = TypeVar("_T")
# Asks Telegram how a person stands in a group.
Membership = Callable[[int, int], Awaitable[Literal["admin", "member", "gone"]]]


class Handlers:
    def __init__(
        self,
        service: Service,
        rooms: Rooms,
        attention: Attention,
        limits: SocketLimits,
        membership: Membership,
    ) -> None:
        self._service = service
        self._rooms = rooms
        self._attention = attention
        self._membership = membership
        self._reactions = RateLimit(limits.reactions_per_second, limits.reaction_burst)

    async def handle(self, page: Page, request: Request) -> Json | None:
        """Gives what the answer holds, or raises the Refusal."""
        match request:
            case messages.Play():
                await self._play(page, request)
            case messages.Explain(table=table_id, bout=bout, card=card):
                await self._service.perform(moves.explain(page.actor, table_id, bout, card))
            case messages.PassAhead(table=table_id, bout=bout, is_on=is_on):
                with suppress(AlreadyDone):
                    decide = moves.pass_ahead(page.actor, table_id, bout, is_on)
                    await self._once(page, request, decide)
            case messages.React():
                self._react(page, request)
            case messages.ListTables():
                return {"tables": await self.tables(page)}
            case messages.Open():
                await self._attention.look_away(page)
                await self._rooms.enter(page, request.ticket)
            case Press():
                with suppress(AlreadyDone):
                    return await self._press(page, request)
        return None

    async def tables(self, page: Page) -> list[Json]:
        """The person's running games, those that wait for them first."""
        service, person_id = self._service, page.actor.person.id
        listed = [
            frames.listed(
                page.words,
                service.view(table, table.seat_of(person_id)),
                service.tickets.issue("watch", table.id),
            )
            for table in await queries.tables_of(service, person_id)
            if table.game
        ]
        return sorted(listed, key=lambda line: not line["waits"])

    async def _play(self, page: Page, play: messages.Play) -> None:
        action = moves.play(page.actor, play.table, play.bout, play.cards_seen, play.move)
        try:
            await self._once(page, play, action)
        except AlreadyDone:
            if not await self._service.perform(moves.was_played(play.table, action_id(page, play))):
                raise Refusal(Cause.TABLE_CHANGED) from None

    def _react(self, page: Page, request: messages.React) -> None:
        table, seat = _own_seat(page, request)
        if not seat.is_present:
            raise Refusal(Cause.YOU_LEFT)
        if table.among_strangers:
            raise Refusal(Cause.STALE)
        if not self._reactions.allows(page.actor.person.id):
            raise Refusal(LiveCause.SLOW_DOWN)
        self._service.notices.tell(Reaction(table.series, table.id, seat.key, request.emoji))

    async def _press(self, page: Page, press: Press) -> Json | None:
        actor, (table, _) = page.actor, _own_seat(page, press)
        await queries.require_welcome(self._service, Actor(actor.person, table.venue))
        match press.type:
            case "back":
                await self._once(page, press, moves.come_back(actor, table.id))
            case "give_up":
                await self._once(page, press, departures.leave(actor, table.id, may_forfeit=True))
            case "stop":
                await self._once(page, press, departures.stop(actor, table.id))
            case "keep":
                await self._once(page, press, departures.keep_playing(actor, table.id))
            case "rematch":
                ask = rematch.rematch(await self._vouched_for(actor, table), table.id)
                if actor.person.id in (await self._once(page, press, ask)).booked:
                    return {"text": page.words.plain("rematch-booked")}
            case "deal":
                *_, lobby = await queries.latest_in_series(self._service, table.series)
                deal = lobbies.deal(await self._vouched_for(actor, table), lobby.id, True)
                await self._once(page, press, deal)
            case "hint":
                return await self._hint(page, table.id)
            case "replay" | "review":
                return {"pages": await self._look_back(page, press)}
        return None

    async def _hint(self, page: Page, table_id: int) -> Json:
        service = self._service
        table, seat = await service.perform(hints.ask(page.actor, table_id))
        found = await hints.search(service, table, seat)
        text = coaching.hint(page.words, service.view(table, seat), found)
        return {"text": text, "move": str(found.move)}

    async def _look_back(self, page: Page, press: Press) -> list[Json]:
        service, person_id = self._service, page.actor.person.id
        game = await records.past_game(service, press.table, person_id)
        table = service.view(game.table, game.seat)
        if press.type == "replay":
            return replay.replay(page.words, table, game)
        if not await reviews.is_asked_for(service, person_id, table.id):
            job = reviews.MakeReview(table.id, person_id)
            await service.perform(reviews.ask(page.actor, table.id, job))
        mistakes = await reviews.wait_for(service, person_id, table.id)
        return replay.review(page.words, table, game, mistakes)

    async def _vouched_for(self, actor: Actor, table: Table) -> Actor:
        """For what would post in a group. Word that somebody has left it does not always come."""
        if table.venue is None:
            return actor
        standing = await self._membership(table.venue.group_id, actor.person.id)
        if standing == "gone":
            await self._service.perform(leaving.leave_group(actor.person.id, table.venue))
            raise Refusal(LiveCause.LEFT_GROUP)
        return replace(actor, is_admin=standing == "admin")

    async def _once(self, page: Page, request: Request, action: Action[_T]) -> _T:
        return await self._service.perform(action, action_id(page, request))


def is_slow(request: Request) -> bool:
    """It waits for a search, and so must not hold up a move."""
    return isinstance(request, Press) and request.type in ("hint", "review")


def action_id(page: Page, request: Request) -> str:
    return f"live:{page.actor.person.id}:{request.id}"


def _own_seat(page: Page, request: AtTable) -> tuple[Table, Seat]:
    if page.table is None or page.seat is None:
        raise Refusal(Cause.NOT_YOUR_TABLE)
    if page.table.id != request.table:
        raise Refusal(Cause.TABLE_CHANGED)
    return page.table, page.seat
