"""A table's menu and its questions: giving up, kicking and stopping."""

from durak_bot.language.words import words_for, yes_no
from durak_bot.screens.names import person_name
from durak_bot.service.playing import departures, moves
from durak_bot.table.departures import require_stoppable, seat_to_leave
from durak_bot.table.phases import Lobby, Playing, Status, Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.seats import Seat

from .. import buttons
from ..buttons import Question
from ..causes import ChatCause
from ..orders import Reply
from ..presentation import Dialog, dialog_slot
from ..screens import pages
from .request import Request


async def open_menu(request: Request, tap: buttons.OpenMenu) -> None:
    table = await request.table(tap.table_id)
    await ask(request, table, "menu")
    seat = request.actor.seat_at(table)
    if request.is_private and isinstance(table, Playing) and seat and seat.is_present:
        await request.perform(moves.attend(request.actor, table.id))


async def ask_from_menu(request: Request, tap: buttons.Ask) -> None:
    request.require_dialog()
    await ask(request, await request.table(tap.table_id), tap.question, in_place=True)


async def ask(request: Request, table: Table, question: Question, in_place: bool = False) -> None:
    """A chat shows one question about a table at most."""

    def show(_: object = None) -> None:
        seat = request.actor.seat_at(table)
        dialog = Dialog(question, table.status, seat.key if seat else None, request.update.topic_id)
        request.orders.present(
            table.id, lambda shown: shown.asking(slot, dialog, anew=not in_place)
        )

    table.require_open()
    slot = _slot(request, table)
    if question == "leave" and request.actor.is_anonymous:
        question = "menu"
    if question == "kick":
        if table.venue is None and table.is_solo:
            raise Refusal(ChatCause.GROUPS_ONLY)
        await request.perform(departures.check_host(request.actor, table.id), show)
    elif question == "leave" and isinstance(table, Lobby):
        leave = departures.leave(request.actor, table.id, may_forfeit=False)
        await request.perform(leave, lambda after: _tell_left(request, after, closes=in_place))
    else:
        if question == "leave":
            seat_to_leave(table, request.speaker.id)
        elif question == "stop":
            require_stoppable(table)
        show()


async def close_question(request: Request, tap: buttons.CloseQuestion) -> None:
    request.require_dialog()
    _close(request, await request.table(tap.table_id))


async def leave_lobby(request: Request, tap: buttons.LeaveLobby) -> None:
    leave = departures.leave(request.actor, tap.table_id, may_forfeit=False)
    await request.perform(leave, lambda after: _tell_left(request, after, closes=False))


async def give_up(request: Request, tap: buttons.GiveUp) -> None:
    def tell(table: Table) -> None:
        request.say("gave-up")
        _close(request, table)

    request.require_dialog()
    seat = request.actor.seat_at(await request.table(tap.table_id))
    if seat is None or seat.key != tap.key:
        raise Refusal(ChatCause.NOT_YOUR_QUESTION)
    await request.perform(departures.leave(request.actor, tap.table_id, may_forfeit=True), tell)


async def kick(request: Request, tap: buttons.Kick) -> None:
    def tell(seat: Seat) -> None:
        name = person_name(request.answer_words, seat.person.name if seat.person else "")
        request.say("was-kicked", name=name)
        if seat.person and table.takes_guests:
            # Their copy of the lobby goes, and no group shows why.
            words = words_for(seat.person.speaks)
            notice = pages.ways_to_play(words, words.html("no-barred"), request.bot)
            request.orders.reply(seat.person.id, Reply.sending(notice))
        _close(request, table)

    request.require_dialog()
    table = await request.table(tap.table_id)
    await request.perform(departures.kick(request.actor, tap.table_id, tap.key), tell)


async def stop(request: Request, tap: buttons.Stop) -> None:
    def tell(table: Table) -> None:
        if table.is_open:
            request.say("stop-voted", teams=yes_no(table.rules.teams))
            return
        request.say("stopped")
        _close(request, table)
        # In private, the hand just above says so. In a group, the board may be far up.
        if not request.is_private and table.status == Status.CLOSED:
            request.send(pages.new_table_offer(request.words, request.words.html("stopped")))

    request.require_dialog()
    await request.perform(departures.stop(request.actor, tap.table_id), tell)


async def keep_playing(request: Request, tap: buttons.KeepPlaying) -> None:
    def close(table: Table) -> None:
        seat = request.actor.seat_at(table)
        if seat and seat.is_present:
            request.orders.present(table.id, lambda shown: shown.without_questions("stop"))
        elif any(map(table.wants_stop, table.seats)):
            request.refuse(Refusal(ChatCause.NOT_YOUR_QUESTION))
            return
        _close(request, table)

    request.require_dialog()
    await request.perform(departures.keep_playing(request.actor, tap.table_id), close)


def _slot(request: Request, table: Table) -> str:
    return dialog_slot(request.actor.seat_at(table) if request.is_private else None)


def _close(request: Request, table: Table) -> None:
    slot = _slot(request, table)
    request.orders.present(table.id, lambda shown: shown.asking(slot, None))
    # The tapped message may be a spare one, or from a version that did not keep track of them.
    request.dismiss()


def _tell_left(request: Request, table: Table, closes: bool) -> None:
    if table.venue:
        request.say("left")
    elif request.actor.seat_at(table) is None:
        # The last to leave is told by the lobby itself. Anybody else's copy of it goes.
        text = request.words.html("left", at="")
        request.send(pages.ways_to_play(request.words, text, request.bot))
    if closes:
        _close(request, table)
