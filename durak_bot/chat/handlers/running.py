"""Commands for a running table: which one is meant, and showing it again."""

from collections.abc import Iterable

from durak_bot.service import queries
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Involvement

from .. import buttons
from ..buttons import TableTool
from ..causes import ChatCause
from ..screens import board, games
from ..screens.questions import which_table
from . import questions, tournaments
from .request import Request

_FOR_PLAYERS = ("leave", "hand")


async def table_command(request: Request, _text: str, tool: TableTool) -> None:
    """A command acts on the sender's table, and offers a choice where there are several."""
    if tool == "hand" and request.is_private:
        tool = "show"
    tables = await _candidates(request, tool)
    if not tables and await tournaments.stands_in_for_a_table(request, tool):
        return
    if not tables:
        is_about_a_seat = request.is_private or tool in _FOR_PLAYERS
        raise Refusal(Cause.NOT_SEATED if is_about_a_seat else ChatCause.NO_TABLE)
    if len(tables) == 1:
        await _use(request, tables[0], tool)
    else:
        views = [request.service.view(table) for table in tables]
        request.send(which_table(request.words, views, tool, request.is_private))


async def list_games(request: Request, _text: str) -> None:
    if not request.is_private:
        request.send(games.in_private(request.words, request.bot))
    elif tables := await tables_nearby(request):
        views = [request.service.view(table, request.actor.seat_at(table)) for table in tables]
        request.send(games.games(request.words, views, request.speaker.id))
    else:
        raise Refusal(Cause.NOT_SEATED)


async def use_tool(request: Request, tap: buttons.UseTool) -> None:
    request.require_dialog()
    table = await request.table(tap.table_id)
    request.dismiss()
    await _use(request, table, tap.tool)


async def dismiss(request: Request, _tap: buttons.Dismiss) -> None:
    request.require_dialog()
    request.dismiss()


def show_again(request: Request, table: Table, hand: bool) -> bool:
    """Have the sender's hand, or else the lobby or board, sent anew. False if that is refused."""
    seat = request.actor.seat_at(table) if hand else None
    if hand and not (seat and seat.is_present):
        request.refuse(Refusal(Cause.NOT_YOUR_TABLE))
    elif hand and isinstance(table, Lobby) and table.venue:
        request.refuse(Refusal(Cause.NOT_DEALT))
    elif not table.is_open:
        request.refuse(Refusal(Cause.TABLE_ENDED))
    else:
        request.orders.repost(table, seat)
        return True
    return False


async def tables_nearby(request: Request) -> list[Table]:
    """The group's open tables or, in private, all of the sender's."""
    if request.is_private:
        return await queries.tables_of(request.service, request.speaker.id)
    return await queries.tables_in(request.service, request.chat.id)


def involving(request: Request, tables: Iterable[Table], how: Involvement) -> list[Table]:
    return [table for table in tables if table.involvements().get(request.speaker.id) == how]


def in_this_topic(request: Request, tables: Iterable[Table]) -> list[Table]:
    here = request.actor.venue
    return [t for t in tables if here and t.venue and t.venue.topic_id == here.topic_id]


async def _candidates(request: Request, tool: TableTool) -> list[Table]:
    tables = await tables_nearby(request)
    if not request.is_private and tool not in _FOR_PLAYERS:
        tables = [table for table in tables if table.round is None]  # those have no board
    for how in (Involvement.LIVE, Involvement.WATCHING):
        own = involving(request, tables, how)
        # Whoever is out of their round's game can only mean to leave the tournament.
        if own := [t for t in own if not (t.round and tool == "leave" and how != Involvement.LIVE)]:
            return own
    if tool in _FOR_PLAYERS and not request.actor.is_anonymous:
        return []
    return in_this_topic(request, tables) or tables


async def _use(request: Request, table: Table, tool: TableTool) -> None:
    if tool != "show" and tool != "hand":
        await questions.ask(request, table, tool)
        return
    is_shown = show_again(request, table, hand=request.is_private or tool == "hand")
    if is_shown and tool == "hand" and not request.is_private:
        request.send(board.hand_sent(request.words, table.id, request.bot))
