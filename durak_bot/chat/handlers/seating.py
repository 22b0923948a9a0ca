"""Opening a table, sitting down, and the lobby's buttons."""

from typing import Any

from durak_bot.screens.names import inert, person_name, tidy
from durak_bot.service import queries
from durak_bot.service.seating import lobbies, opening
from durak_bot.service.seating import rematch as rematches
from durak_bot.service.seating.opening import Opening
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Involvement, Standing

from .. import buttons
from ..causes import ChatCause
from ..content import Content, keyboard
from ..screens import lobby as lobby_screen
from ..screens import pages, shortcuts
from . import membership, running, tournaments
from .request import Request


async def durak(request: Request, text: str) -> None:
    if request.actor.is_anonymous:
        request.send(pages.greeting(request.words, request.words.html("no-anonymous"), request.bot))
        return
    open_table = opening.open_table(request.actor, _read_shortcuts(request, text))
    await request.perform(open_table, lambda opened: _show_opening(request, opened))


async def new_table(request: Request, _tap: buttons.NewTable) -> None:
    await durak(request, "")


async def join_command(request: Request, _text: str) -> None:
    venue = request.require_group()
    tournament_id = await queries.tournament_in(request.service, venue.group_id)
    tables = await queries.tables_here(request.service, request.actor) if tournament_id else []
    if tournament_id and not queries.lobbies_at(tables, venue):
        await tournaments.enter(request, buttons.Enter(tournament_id))
        return
    lobby = await _waiting(request)
    if request.actor.is_anonymous:
        request.orders.repost(lobby)
    await join(request, buttons.Join(lobby.id))


async def join(request: Request, tap: buttons.Join) -> None:
    def welcome(table: Table) -> None:
        _invite_to_private_chat(request, table)
        if request.is_tap and not request.url:
            request.say("joined")

    await request.perform(lobbies.join(request.actor, tap.table_id), welcome)


async def deal_command(request: Request, _text: str) -> None:
    await deal(request, buttons.Deal((await _waiting(request)).id, without_unconfirmed=False))


async def deal(request: Request, tap: buttons.Deal) -> None:
    def name_the_unconfirmed(table: Table) -> None:
        if not isinstance(table, Lobby):
            return
        words, view = request.answer_words, request.service.view(table)
        names = lobby_screen.unconfirmed_names(words, view)
        offer = lobby_screen.deal_without_row(words, view)
        key = "no-unconfirmed-offer" if offer else "no-unconfirmed"
        if request.is_tap:
            request.say(key, names=names)
            _invite_to_private_chat(request, table)
        else:
            request.send(Content(words.html(key, names=names), keyboard(offer)))

    action = lobbies.deal(request.actor, tap.table_id, tap.without_unconfirmed)
    await request.perform(action, name_the_unconfirmed)


async def rematch(request: Request, tap: buttons.Rematch) -> None:
    def welcome(table: Table) -> None:
        if isinstance(table, Lobby):
            _invite_to_private_chat(request, table)
            missing = lobby_screen.unconfirmed_names(
                request.answer_words, request.service.view(table)
            )
            if not request.url:
                request.say("rematch-waiting" if missing else "joined", names=missing)
        else:
            request.say("rematch-booked" if request.speaker.id in table.booked else "rematch-dealt")

    venue = (await request.table(tap.table_id)).venue
    if (
        actor := await membership.vouch(request, venue)
        if request.is_private and venue
        else request.actor
    ):
        await request.perform(rematches.rematch(actor, tap.table_id), welcome)


async def add_computer(request: Request, tap: buttons.AddComputer) -> None:
    await request.perform(lobbies.add_computer(request.actor, tap.table_id))


async def set_level(request: Request, tap: buttons.SetLevel) -> None:
    await request.perform(lobbies.set_level(request.actor, tap.table_id, tap.key, tap.level))


async def remove_computer(request: Request, tap: buttons.RemoveComputer) -> None:
    await request.perform(lobbies.remove_computer(request.actor, tap.table_id, tap.key))


async def swap_seats(request: Request, tap: buttons.SwapSeats) -> None:
    await request.perform(lobbies.swap_seats(request.actor, tap.table_id, tap.key, tap.above_key))


async def _waiting(request: Request) -> Lobby:
    """The lobby that the sender sits at or is invited to, else everybody's, else a rematch."""
    tables, venue = await queries.tables_here(request.service, request.actor), request.actor.venue
    lobbies_here = queries.lobbies_at(tables, venue)
    for how in (Involvement.LIVE, Involvement.WATCHING):
        if own := running.involving(request, lobbies_here, how):
            return own[-1].as_lobby()
    if lobby := queries.waiting(tables, venue, request.speaker.id) or next(
        reversed(lobbies_here), None
    ):
        return lobby
    own = running.involving(request, await running.tables_nearby(request), Involvement.LIVE)
    raise Refusal(ChatCause.GAME_RUNNING if any(table.game for table in own) else Cause.NO_LOBBY)


def _show_opening(request: Request, opened: Opening) -> None:
    if opened.was_waiting:
        own_copy = None if opened.table.venue else request.actor.seat_at(opened.table)
        request.orders.repost(opened.table, own_copy)
        request.orders.present(opened.table.id, lambda shown: shown.on_page("seats"))
    if opened.refusal:
        request.refuse(opened.refusal)
    else:
        _invite_to_private_chat(request, opened.table)


def _invite_to_private_chat(request: Request, table: Table) -> None:
    """A bot cannot write first, so a held seat comes with a link."""
    seat = request.actor.seat_at(table)
    if seat is None or seat.standing != Standing.HELD:
        return
    if request.is_tap:
        request.url = lobby_screen.seat_url(request.bot, table.id)
    else:
        name = person_name(request.words, request.speaker.name)
        request.send(lobby_screen.press_start(request.words, name, table.id, request.bot))


def _read_shortcuts(request: Request, text: str) -> dict[str, Any]:
    try:
        return shortcuts.parse_shortcuts(text)
    except shortcuts.UnknownWord as error:
        word, known = inert(tidy(error.word, 30)), shortcuts.known_words(request.words)
        raise Refusal(ChatCause.UNKNOWN_WORD, word=word, known=known) from None
    except shortcuts.Contradiction as error:
        raise Refusal(ChatCause.CONTRADICTION, first=error.first, second=error.second) from None
