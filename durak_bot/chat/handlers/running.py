"""Running a table: showing it again, its menu, leaving, kicking and stopping."""

import json

from durak_bot.chat.screens import board, dialogs
from durak_bot.chat.screens.content import Content
from durak_bot.chat.screens.names import person_name
from durak_bot.service import departures, play
from durak_bot.service.authority import require_host
from durak_bot.service.refusal import Refusal
from durak_bot.service.table import Table
from durak_bot.store.tables import Tie
from durak_bot.tableview import Status

from .request import Request


async def table_command(request: Request, _text: str, dialog: str) -> None:
    """A command acts on the sender's table, and offers a choice where there are several."""
    if dialog == "hand" and request.is_private:
        dialog = "show"
    tables = await _candidates(request, dialog)
    if not tables:
        raise Refusal("not-seated" if request.is_private or dialog in _OWN_TABLE else "table")
    if len(tables) == 1:
        await _act(request, tables[0], dialog)
    else:
        views = [request.view(table) for table in tables]
        await request.send(dialogs.which_table(request.words, views, dialog, request.is_private))


async def open_menu(request: Request, table_id: str) -> None:
    table = await request.table(table_id)
    table.require_open()
    await request.send(dialogs.menu(request.words, request.view(table)))


async def pick(request: Request, table_id: str, dialog: str) -> None:
    request.require_dialog()
    await _act(request, await request.table(table_id), dialog)


async def leave(request: Request, table_id: str) -> None:
    """The lobby's button. A late tap on it must not forfeit a game that has just been dealt."""
    table = await request.table(table_id)
    if table.status == Status.PLAYING:
        raise Refusal("leave-by-menu")
    await departures.leave(request.work, table, request.sender.id)
    await request.say("left")


async def kick(request: Request, table_id: str, key: str) -> None:
    request.require_dialog()
    table = await request.table(table_id)
    seat = table.seat_by_key(int(key))
    await departures.kick(request.work, table, await request.actor(), seat.key)
    name = person_name(request.words, seat.person.name if seat.person else "")
    await request.show(Content(request.words.html("was-kicked", name=name)))


async def stop(request: Request, table_id: str) -> None:
    request.require_dialog()
    table = await request.table(table_id)
    await departures.stop(request.work, table, await request.actor())
    if table.is_open:
        await request.say("stop-voted")
        await request.show(dialogs.confirm_stop(request.words, request.view(table)))
    else:
        await request.show(Content(request.words.html("stopped")))


async def keep_playing(request: Request, table_id: str) -> None:
    request.require_dialog()
    await departures.keep_playing(request.work, await request.table(table_id), request.sender.id)
    await request.dismiss()


async def dismiss(request: Request) -> None:
    request.require_dialog()
    await request.dismiss()


async def send_record(request: Request, table_id: str) -> None:
    table = await request.table(table_id)
    if not request.is_private:
        raise Refusal("private-only")
    record = await play.record_of(request.work, table, request.sender.id)
    document = f"durak-{table.id}.json", json.dumps(record.to_json()) + "\n"
    await request.send(Content(request.words.html("record-caption")), document)


_OWN_TABLE = ("leave", "hand")


async def _candidates(request: Request, dialog: str) -> list[Table]:
    work, sender = request.work, request.sender
    if request.is_private:
        if live := await work.tables_of(sender.id, Tie.LIVE):
            return live
        return await work.tables_of(sender.id, Tie.WATCHING)
    tables = await work.open_tables(request.chat.id)
    for tie in (Tie.LIVE, Tie.WATCHING):
        if own := [table for table in tables if table.ties().get(sender.id) == tie]:
            return own
    if dialog in _OWN_TABLE and not request.is_anonymous:
        return []
    return [table for table in tables if table.topic_id == request.topic_id] or tables


async def _act(request: Request, table: Table, dialog: str) -> None:
    work, words = request.work, request.words
    table.require_open()
    if dialog == "stop":
        await request.show(dialogs.confirm_stop(words, request.view(table)))
    elif dialog == "kick":
        if table.is_private:
            raise Refusal("groups-only")
        require_host(table, await request.actor())
        await request.show(dialogs.whom_to_kick(words, request.view(table)))
    elif dialog == "leave" and request.is_anonymous:
        await request.send(dialogs.menu(words, request.view(table)))
    elif dialog == "leave":
        await departures.leave(work, table, request.sender.id)
        # A private game is one message, which tells of it.
        if not table.is_private:
            await request.say("left")
        await request.dismiss()
    else:
        await show_again(request, table, hand=request.is_private or dialog == "hand")
        if dialog == "hand" and not request.is_private:
            await request.send(board.hand_sent(words, table.id, request.bot))
        await request.dismiss()


async def show_again(request: Request, table: Table, hand: bool) -> None:
    seat = table.seat_of(request.sender.id) if hand else None
    if hand and not (seat and seat.is_present):
        raise Refusal("not-your-table")
    if hand and table.status == Status.LOBBY and not table.is_private:
        raise Refusal("not-dealt")
    await play.show_again(request.work, table, seat)
