"""What a page asks for. Each request is answered once it is committed."""

from contextlib import suppress
from dataclasses import replace

from durak_bot.screens import coaching, fair_deal
from durak_bot.screens.history import record_line
from durak_bot.screens.lobby import unconfirmed_names
from durak_bot.service import queries, requests
from durak_bot.service.actions import AlreadyDone, Service
from durak_bot.service.coaching import hints, practice, records, reviews
from durak_bot.service.feed import Reaction
from durak_bot.service.people import choices, history
from durak_bot.service.playing import moves
from durak_bot.service.rate_limit import RateLimit
from durak_bot.service.seating import invitations
from durak_bot.service.tickets import TOURNAMENT_LINK
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.previews import previews
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import (
    AskHint,
    AskReview,
    DealCards,
    Play,
    React,
    Rematch,
    ShowReplay,
    StartRequest,
)
from durak_bot.table.seats import Seat

from . import frames, home, messages, replay
from .attention import Attention
from .causes import LiveCause
from .frames import Json
from .halls import Halls
from .limits import SocketLimits
from .page import Page
from .practice import steps
from .rooms import Rooms


class Handlers:
    def __init__(
        self,
        service: Service,
        rooms: Rooms,
        halls: Halls,
        attention: Attention,
        limits: SocketLimits,
    ) -> None:
        self._service = service
        self._rooms = rooms
        self._halls = halls
        self._attention = attention
        self._reactions = RateLimit(limits.reactions_per_second, limits.reaction_burst)

    async def handle(self, page: Page, asked: messages.PageRequest) -> Json | None:
        """Gives what the answer holds, or raises the Refusal."""
        service, words, person_id = self._service, page.words, page.actor.person.id
        match asked:
            case messages.Submit():
                with suppress(AlreadyDone):
                    return await self._submit(page, asked)
            case messages.ListTables():
                page.agenda = await home.agenda_of(service, words, person_id)
                return page.agenda
            case messages.Open():
                await self._open(page, asked.ticket)
            case messages.Accept():
                ticket = service.tickets.read("invite", asked.ticket)
                visit = await service.perform(invitations.accept(page.actor, ticket))
                return await self._go_to(page, visit.table)
            case messages.GoHome():
                await self._attention.look_away(page)
                self.leave(page)
                await self.tell_agenda(page)
            case messages.Choose():
                chosen = asked.model_dump(exclude={"id", "type"}, exclude_none=True)
                await queries.require_welcome(service, person_id, None)
                person = await service.perform(choices.choose(page.actor, None, **chosen))
                page.actor = replace(page.actor, person=person)
            case messages.AskProfile():
                return {"me": home.profile(words, await history.profile(service, person_id))}
            case messages.AskPastGames():
                past = await history.past_games(service, person_id, asked.below)
                return {"past": home.past_games(words, past)}
            case messages.AskRecord():
                table, _ = _own_table(page)
                record = await history.against(service, table, person_id, asked.seat)
                return {"text": record_line(words, record)}
            case messages.AskFriends():
                friends = await invitations.last_friends(service, person_id)
                return {"friends": home.friends(words, friends)}
            case messages.AskFairDeal():
                seen = service.view(page.table, page.seat) if page.table else None
                return {"lines": frames.lines(fair_deal.explanation(words, seen))}
            case messages.Practise():
                return {"steps": await self._practise(page, asked)}
            case messages.Foresee():
                table, seat = _own_table(page)
                foreseen = previews(table, seat)
                return {"questions": frames.questions(words, service.view(table, seat), foreseen)}
        return None

    async def tell_agenda(self, page: Page) -> None:
        agenda = await home.agenda_of(self._service, page.words, page.actor.person.id)
        if agenda != page.agenda:
            page.agenda = agenda
            page.send({"type": "tables", **agenda})

    async def enter(self, page: Page, ticket: str) -> None:
        """A table, or a tournament's page. A page is at one of them at most."""
        if ticket.startswith(TOURNAMENT_LINK):
            await self._halls.enter(page, ticket)
            self._rooms.leave(page)
            page.clear()
        else:
            await self._rooms.enter(page, ticket)
            self._halls.leave(page)

    def leave(self, page: Page) -> None:
        self._rooms.leave(page)
        self._halls.leave(page)
        page.clear()

    async def _open(self, page: Page, ticket: str) -> None:
        await self._attention.look_away(page)
        await self.enter(page, ticket)
        await self.tell_agenda(page)

    async def _go_to(self, page: Page, table: Table) -> Json:
        """The chat need not send what the page is about to show."""
        self._attention.expect(page, table)
        await self._open(page, ticket := self._service.tickets.issue("watch", table.id))
        return {"ticket": ticket}

    async def _submit(self, page: Page, asked: messages.Submit) -> Json | None:
        service, actor, request = self._service, page.actor, asked.request
        action_id = f"live:{actor.person.id}:{asked.id}"
        match request:
            case Play():
                await self._play(page, request, action_id)
            case StartRequest():
                table = await service.perform(requests.starting(actor, request), action_id)
                return await self._go_to(page, table)
            case DealCards():
                if isinstance(
                    table := await requests.submit(service, actor, request, action_id), Lobby
                ):
                    names = unconfirmed_names(page.words, service.view(table))
                    return {"text": page.words.plain("no-unconfirmed", names=names)}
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

    async def _practise(self, page: Page, asked: messages.Practise) -> list[Json]:
        service, has_moved = self._service, asked.show or asked.move is not None
        shown = await practice.find(service, page.actor.person, asked.subject, asked.attempt)
        if has_moved:
            shown = await practice.play(service, page.actor, shown, asked.move)
        return steps(page.words, shown, has_moved)

    def _react(self, page: Page, react: React) -> None:
        """It is passed on, and never stored."""
        if (table := page.table) is None or table.id != react.table_id:
            raise Refusal(Cause.NOT_YOUR_TABLE)
        seat = react.seat_of(table, page.actor)
        if not self._reactions.allows(page.actor.person.id):
            raise Refusal(LiveCause.SLOW_DOWN)
        self._service.notices.tell(Reaction(table.series, table.id, seat.key, react.emoji))


def _own_table(page: Page) -> tuple[Table, Seat]:
    if page.table is None or page.seat is None:
        raise Refusal(Cause.NOT_YOUR_TABLE)
    return page.table, page.seat


def is_slow(asked: messages.PageRequest) -> bool:
    """It waits for a search, and so must not hold up a move."""
    if isinstance(asked, messages.Submit):
        return isinstance(asked.request, AskHint | AskReview)
    return isinstance(asked, messages.Practise)
