"""A table's menu, and its questions: giving up, kicking and stopping."""

from dataclasses import replace

from durak_bot.language.words import Words, escape, words_for, yes_no
from durak_bot.screens import departures
from durak_bot.screens.fair_deal import seal_line
from durak_bot.screens.names import description, person_name, seat_names
from durak_bot.service.playing import moves
from durak_bot.store import presentations
from durak_bot.table.departures import require_right_to_stop, seat_to_leave
from durak_bot.table.phases import Lobby, Status, Table
from durak_bot.table.previews import Previews
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import GiveUp, KeepPlaying, Kick, Leave, Stop, TableRequest
from durak_bot.table.rights import require_host
from durak_bot.table.view import TableView

from ..causes import ChatCause
from ..content import Button, Content, button, fitted, keyboard, paragraphs
from ..context import Context
from ..orders import Reply
from ..presentation import Dialog, DialogKind, Presentation, dialog_slot
from ..registry import on_request, on_tap
from . import fair_deal, lessons, welcome


def question(
    words: Words,
    table: TableView,
    kind: DialogKind,
    previews: Previews,
    asker_key: int | None,
    bot: str | None,
) -> Content:
    """`bot` is given in a group. It names its table, since a person may have several."""
    asked = _question(words, table, kind, previews, asker_key, bot)
    about = description(words, replace(table, title="") if bot else table)
    return replace(asked, text=f"<i>{escape(about)}</i>\n{asked.text}")


def _question(
    words: Words,
    table: TableView,
    kind: DialogKind,
    previews: Previews,
    asker_key: int | None,
    bot: str | None,
) -> Content:
    close = button(words.plain("close"), close_question(table.id))
    if kind == "stop":
        yes = button(words.plain("stop-yes"), Stop(table.id), style="danger")
        no = button(words.plain("stop-no"), KeepPlaying(table.id))
        return Content(paragraphs(departures.stopping(words, table, previews)), keyboard([yes, no]))
    if kind == "kick":
        named = zip(seat_names(words, table), table.seats, strict=True)
        kicks = ((name, Kick(table.id, seat.key)) for name, seat in named if seat.key != asker_key)
        people = [button(name, kick) for name, kick in kicks if kick in table.actions]
        text = paragraphs(departures.kicking(words, table, previews, bool(people)))
        return Content(text, keyboard(*fitted(people, 2), [close]))
    if kind == "leave" and previews.giving_up and asker_key is not None:
        yes = button(words.plain("give-up-yes"), give_up(table.id, asker_key), style="danger")
        no = button(words.plain("stop-no"), close_question(table.id))
        text = departures.giving_up(words, table, previews.giving_up, is_shared=bot is not None)
        return Content(text, keyboard([yes, no]))
    return _menu(
        words, table, [lessons.opener(words, bot), fair_deal.opener(words, table.id, bot), close]
    )


def _menu(words: Words, table: TableView, last_row: list[Button]) -> Content:
    entries: dict[type[TableRequest], tuple[str, DialogKind]] = {
        Leave: ("leave", "leave"),
        GiveUp: ("give-up", "leave"),
        Kick: ("kick", "kick"),
        Stop: ("stop", "stop"),
    }
    keys = [
        button(words.plain(key), ask_from_menu(table.id, kind))
        for request, (key, kind) in entries.items()
        if table.offers(request)
    ]
    text = "menu-text-tournament" if table.tournament else "menu-text"
    # A lobby's menu is shown only to somebody whose command did not say who they are.
    text = "no-anonymous" if table.status == Status.LOBBY else text
    return Content(
        paragraphs(words.html(text), seal_line(words, table)), keyboard(keys, *fitted(last_row, 3))
    )


async def ask(ctx: Context, table: Table, kind: DialogKind, in_place: bool = False) -> None:
    """A chat shows one question about a table at most."""
    table.require_open()
    if kind == "leave" and ctx.actor.is_anonymous:
        kind = "menu"
    elif kind == "leave" and isinstance(table, Lobby):
        await leave_lobby(ctx, Leave(table.id))
        if in_place:
            _close(ctx, table)
        return
    elif kind == "leave":
        seat_to_leave(table, ctx.speaker.id)
    elif kind == "stop":
        require_right_to_stop(table, ctx.actor)
    elif kind == "kick":
        if table.venue is None and table.is_solo:
            raise Refusal(ChatCause.GROUPS_ONLY)
        require_host(table, ctx.actor)
    seat, slot = ctx.actor.seat_at(table), _slot(ctx, table)
    if seat is None:
        await _require_own_question(ctx, table)
    dialog = Dialog(kind, table.status, seat.key if seat else None, ctx.update.topic_id)
    ctx.orders.present(table.id, lambda shown: shown.asking(slot, dialog, anew=not in_place))


@on_tap("menu")
async def open_menu(ctx: Context, table_id: int) -> None:
    table = await ctx.table(table_id)
    await ask(ctx, table, "menu")
    if ctx.is_private and table.game and ctx.actor.seat_at(table) in table.people:
        await ctx.perform(moves.attend(ctx.actor, table.id))


@on_tap("ask", closes=True)
async def ask_from_menu(ctx: Context, table_id: int, kind: DialogKind) -> None:
    ctx.require_dialog()
    await ask(ctx, await ctx.table(table_id), kind, in_place=True)


@on_tap("close", closes=True)
async def close_question(ctx: Context, table_id: int) -> None:
    ctx.require_dialog()
    await _require_own_question(ctx, table := await ctx.table(table_id))
    _close(ctx, table)


@on_request(Leave)
async def leave_lobby(ctx: Context, asked: Leave) -> None:
    table = await ctx.submit(asked)
    if table.venue:
        ctx.say("left")
    elif ctx.actor.seat_at(table) is None:
        # The last to leave is told by the lobby itself. Anybody else's copy of it goes.
        ctx.send(welcome.ways_to_play(ctx.words, ctx.words.html("left", at=""), ctx.bot))


@on_tap("giveup", closes=True)
async def give_up(ctx: Context, table_id: int, asker_key: int) -> None:
    ctx.require_dialog()
    seat = ctx.actor.seat_at(await ctx.table(table_id))
    if seat is None or seat.key != asker_key:
        raise Refusal(ChatCause.NOT_YOUR_QUESTION)
    _close(ctx, await ctx.submit(GiveUp(table_id)))
    ctx.say("gave-up")


@on_request(Kick, closes=True)
async def kick(ctx: Context, asked: Kick) -> None:
    ctx.require_dialog()
    table = await ctx.table(asked.table_id)
    person = table.seat_by_key(asked.key).person
    await ctx.submit(asked)
    ctx.say("was-kicked", name=person_name(ctx.answer_words, person.name if person else ""))
    if person and table.takes_guests:
        # Their copy of the lobby goes, and no group shows why.
        words = words_for(person.speaks)
        notice = welcome.ways_to_play(words, words.html("no-barred"), ctx.bot)
        ctx.orders.reply(person.id, Reply.sending(notice))
    _close(ctx, table)


@on_request(Stop, closes=True)
async def stop(ctx: Context, asked: Stop) -> None:
    ctx.require_dialog()
    if (table := await ctx.submit(asked)).is_open:
        ctx.say("stop-voted", teams=yes_no(table.rules.teams))
        return
    ctx.say("stopped")
    _close(ctx, table)
    # In private, the hand just above says so. In a group, the board may be far up.
    if not ctx.is_private and table.status == Status.CLOSED:
        ctx.send(welcome.new_table_offer(ctx.words, ctx.words.html("stopped")))


@on_request(KeepPlaying, closes=True)
async def keep_playing(ctx: Context, asked: KeepPlaying) -> None:
    ctx.require_dialog()
    table = await ctx.table(asked.table_id)
    if ctx.service.view(table, ctx.actor.seat_at(table)).offers(KeepPlaying):
        await ctx.submit(asked)
        ctx.orders.present(table.id, lambda shown: shown.without_questions("stop"))
    elif any(map(table.wants_stop, table.seats)):
        raise Refusal(ChatCause.NOT_YOUR_QUESTION)
    else:
        await _require_own_question(ctx, table)
    _close(ctx, table)


async def _require_own_question(ctx: Context, table: Table) -> None:
    """A menu is everybody's, and an admin may close anything."""
    async with ctx.service.database.read() as connection:
        state = await presentations.find(connection, table.id)
    dialog = Presentation.model_validate_json(state or "{}").dialogs.get(_slot(ctx, table))
    if dialog and dialog.question != "menu" and dialog.applies_to(table):
        seat = ctx.actor.seat_at(table)
        if seat is None or seat.key != dialog.asker_key:
            ctx.actor.require_admin(table.venue, ChatCause.NOT_YOUR_QUESTION)


def _slot(ctx: Context, table: Table) -> str:
    return dialog_slot(ctx.actor.seat_at(table) if ctx.is_private else None)


def _close(ctx: Context, table: Table) -> None:
    slot = _slot(ctx, table)
    ctx.orders.present(table.id, lambda shown: shown.asking(slot, None))
    # The tapped message may be a spare one, or from a version that did not keep track of them.
    ctx.dismiss()
