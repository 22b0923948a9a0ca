"""Running a table: showing it again, its menu, leaving, kicking and stopping."""

import json
from collections.abc import Iterable

from durak_bot.service import finding
from durak_bot.service.playing import departures, records
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Refusal, Why
from durak_bot.table.seats import Involvement, Seat

from .. import buttons
from ..buttons import TableTool
from ..causes import ChatWhy
from ..screens import board, dialogs
from ..screens.content import Content
from ..screens.names import person_name
from .request import Request

_FOR_PLAYERS = ("leave", "hand")


async def table_command(request: Request, _text: str, tool: TableTool) -> None:
    """A command acts on the sender's table, and offers a choice where there are several."""
    if tool == "hand" and request.is_private:
        tool = "show"
    tables = await _candidates(request, tool)
    if not tables:
        is_about_a_seat = request.is_private or tool in _FOR_PLAYERS
        raise Refusal(Why.NOT_SEATED if is_about_a_seat else ChatWhy.NO_TABLE)
    if len(tables) == 1:
        await _use(request, tables[0], tool)
    else:
        views = [request.service.view(table) for table in tables]
        request.send(dialogs.which_table(request.words, views, tool, request.is_private))


async def open_menu(request: Request, tap: buttons.OpenMenu) -> None:
    table = await request.table(tap.table_id)
    table.require_open()
    request.send(dialogs.menu(request.words, request.service.view(table)))


async def use_tool(request: Request, tap: buttons.UseTool) -> None:
    request.require_dialog()
    await _use(request, await request.table(tap.table_id), tap.tool)


async def leave_lobby(request: Request, tap: buttons.LeaveLobby) -> None:
    leave = departures.leave(request.actor, tap.table_id, may_forfeit=False)
    await request.perform(leave, lambda _: request.say("left"))


async def kick(request: Request, tap: buttons.Kick) -> None:
    def tell(seat: Seat) -> None:
        name = person_name(request.words, seat.person.name if seat.person else "")
        request.show(Content(request.words.html("was-kicked", name=name)))

    request.require_dialog()
    await request.perform(departures.kick(request.actor, tap.table_id, tap.key), tell)


async def stop(request: Request, tap: buttons.Stop) -> None:
    def tell(table: Table) -> None:
        if table.is_open:
            request.say("stop-voted")
            request.show(dialogs.confirm_stop(request.words, request.service.view(table)))
        else:
            request.show(Content(request.words.html("stopped")))

    request.require_dialog()
    await request.perform(departures.stop(request.actor, tap.table_id), tell)


async def keep_playing(request: Request, tap: buttons.KeepPlaying) -> None:
    request.require_dialog()
    keep = departures.keep_playing(request.actor, tap.table_id)
    await request.perform(keep, lambda _: request.dismiss())


async def dismiss(request: Request, _tap: buttons.Dismiss) -> None:
    request.require_dialog()
    request.dismiss()


async def send_record(request: Request, tap: buttons.SendRecord) -> None:
    if not request.is_private:
        raise Refusal(ChatWhy.PRIVATE_ONLY)
    record = await records.record_of(request.service, tap.table_id, request.speaker.id)
    document = f"durak-{tap.table_id}.json", json.dumps(record.to_json()) + "\n"
    request.send(Content(request.words.html("record-caption")), document)


def show_again(request: Request, table: Table, hand: bool) -> bool:
    """Have the sender's hand, or else the lobby or board, sent anew. False if that is refused."""
    seat = request.actor.seat_at(table) if hand else None
    if hand and not (seat and seat.is_present):
        request.refuse(Refusal(Why.NOT_YOUR_TABLE))
    elif hand and isinstance(table, Lobby) and table.venue:
        request.refuse(Refusal(Why.NOT_DEALT))
    elif not table.is_open:
        request.refuse(Refusal(Why.TABLE_ENDED))
    else:
        request.orders.repost(table, seat)
        return True
    return False


async def tables_nearby(request: Request) -> list[Table]:
    """The group's open tables or, in private, all of the sender's."""
    if request.is_private:
        return await finding.tables_of(request.service, request.speaker.id)
    return await finding.tables_in(request.service, request.chat.id)


def involving(request: Request, tables: Iterable[Table], how: Involvement) -> list[Table]:
    return [table for table in tables if table.involvements().get(request.speaker.id) == how]


def in_this_topic(request: Request, tables: Iterable[Table]) -> list[Table]:
    here = request.actor.venue
    return [t for t in tables if here and t.venue and t.venue.topic_id == here.topic_id]


async def _candidates(request: Request, tool: TableTool) -> list[Table]:
    tables = await tables_nearby(request)
    for how in (Involvement.LIVE, Involvement.WATCHING):
        if own := involving(request, tables, how):
            return own
    if tool in _FOR_PLAYERS and not request.actor.is_anonymous:
        return []
    return in_this_topic(request, tables) or tables


async def _use(request: Request, table: Table, tool: TableTool) -> None:
    def ask_whom(table: Table) -> None:
        request.show(dialogs.whom_to_kick(words, view(table)))

    def tell_left(table: Table) -> None:
        # A game without a group is one message, which tells of it.
        if table.venue:
            request.say("left")
        request.dismiss()

    words, view = request.words, request.service.view
    table.require_open()
    if tool == "stop":
        request.show(dialogs.confirm_stop(words, view(table)))
    elif tool == "kick":
        if table.venue is None:
            raise Refusal(ChatWhy.GROUPS_ONLY)
        await request.perform(departures.check_host(request.actor, table.id), ask_whom)
    elif tool == "leave" and request.actor.is_anonymous:
        request.send(dialogs.menu(words, view(table)))
    elif tool == "leave":
        await request.perform(
            departures.leave(request.actor, table.id, may_forfeit=True), tell_left
        )
    elif show_again(request, table, hand=request.is_private or tool == "hand"):
        if tool == "hand" and not request.is_private:
            request.send(board.hand_sent(words, table.id, request.bot))
        request.dismiss()
