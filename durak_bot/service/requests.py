"""Carrying out a request, whichever front end it came from."""

from contextlib import suppress
from typing import overload

from durak_bot.table.house_rules import change_for
from durak_bot.table.lobby import give_up_on_strangers
from durak_bot.table.moves import attend
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import (
    AskAgain,
    AskHint,
    ComeBack,
    Decline,
    HandRequest,
    InviteFriend,
    Join,
    Leave,
    PlayAlone,
    PlayComputer,
    PlayLevel,
    Rematch,
    Seek,
    SetRule,
    StartRequest,
    TableRequest,
)
from durak_bot.table.rights import Actor, Membership, MembershipUnknown, require_reach
from durak_bot.table.venue import Venue
from durak_bot.tournament.requests import TournamentRequest
from durak_bot.tournament.state import Tournament

from . import locking
from .actions import Action, Service, action
from .people import choices, leaving
from .playing import moves
from .seating import house_rules, invitations, lobbies, opening, pairing, rematch
from .tournaments import entering
from .work import Work


@overload
async def submit(
    service: Service, actor: Actor, request: TableRequest, action_id: int | str | None = None
) -> Table: ...
@overload
async def submit(
    service: Service, actor: Actor, request: TournamentRequest, action_id: int | str | None = None
) -> Tournament: ...
async def submit(
    service: Service,
    actor: Actor,
    request: TableRequest | TournamentRequest,
    action_id: int | str | None = None,
) -> Table | Tournament:
    """Returns once it is committed, or raises the Refusal."""
    while True:
        try:
            return await service.perform(action_for(actor, request), action_id)
        except MembershipUnknown as unknown:
            actor = await with_membership(service, actor, unknown.venue)


def action_for(
    actor: Actor, request: TableRequest | TournamentRequest
) -> Action[Table | Tournament]:
    if isinstance(request, TournamentRequest):
        return entering.submit(actor, request)
    return at_table(actor, request)


def starting(actor: Actor, request: StartRequest) -> Action[Table]:
    """Without a group."""

    async def start(work: Work) -> Table:
        match request:
            case PlayAlone():
                return (await opening.play_alone(actor)(work)).table
            case PlayLevel(level):
                return (await opening.play_alone(actor, level)(work)).table
            case InviteFriend():
                return (await invitations.open_lobby(actor)(work)).table
            case AskAgain():
                return await invitations.ask_again(actor, request)(work)
            case Seek(game):
                return await pairing.seek(actor, game)(work)
        return (await opening.open_table(actor, None, {})(work)).table

    return start


@action
async def never_ask(work: Work, actor: Actor, table_id: int) -> None:
    """No to this table, and to being asked again."""
    await choices.choose(actor, may_be_asked=False)(work)
    with suppress(Refusal):
        await at_table(actor, Leave(table_id))(work)


async def with_membership(service: Service, actor: Actor, venue: Venue) -> Actor:
    """Asked only when it matters, and between transactions: it is a call to Telegram."""
    group_id, person_id = venue.group_id, actor.person.id
    was_seen = actor.memberships.get(group_id) == Membership.SEEN
    membership = await service.directory(group_id, person_id, was_seen)
    if membership == Membership.GONE:  # word of that does not always come
        await service.perform(leaving.leave_group(person_id, venue))
    return actor.in_group(group_id, membership)


@action
async def at_table(work: Work, actor: Actor, request: TableRequest) -> Table:
    if isinstance(request, HandRequest | ComeBack):
        return await moves.at_hand(work, actor, request)
    if isinstance(request, Rematch):
        return await rematch.rematch(work, actor, request.table_id)
    if isinstance(request, Decline):
        request = await rematch.leaving_for(work, actor, request.table_id)
    person = await locking.lock_person(work, actor) if isinstance(request, Join) else actor.person
    place = await locking.lock_chat_of(work, actor, request.table_id)
    table = await work.table(request.table_id)
    require_reach(table, actor)
    await work.access.require_welcome_or_seat(work.connection, person.id, table.venue)
    match request:
        case Join():
            await invitations.note_answer(work, table, actor, is_yes=True)
            return await lobbies.seat(work, table.as_lobby(), person, actor.via)
        case SetRule(_, name, value):
            return await house_rules.apply(
                work, actor, place, table.as_lobby(), change_for(name, value)
            )
        case PlayComputer():
            alone = give_up_on_strangers(table.as_lobby(), place.chat.computers[0])
            return await lobbies.changed(work, alone)
        case Leave():
            await rematch.note_leaving(work, table, actor)
            await invitations.note_answer(work, table, actor, is_yes=False)
        case AskHint():
            table = await work.save(attend(table, person, work.real_time)[0])
    if (after := request.apply(table, actor, work.moment_at(table))) == table:
        return table
    return await (lobbies.store(work, after) if isinstance(table, Lobby) else work.save(after))
