"""/games, and the commands for a running table: which one is meant, and showing it again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from durak_bot.language.words import Words, escape
from durak_bot.screens.names import description, group_name
from durak_bot.screens.tournaments import planned_for, short_date
from durak_bot.service import agenda, queries
from durak_bot.service.agenda import Agenda, Prospect, State
from durak_bot.service.people import history
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import Decline, Rematch
from durak_bot.table.seats import Involvement, Standing
from durak_bot.table.view import TableView
from durak_bot.tournament.requests import Withdraw
from durak_bot.tournament.state import Tournament

from ..causes import ChatCause
from ..content import (
    LABEL_ROOM,
    Button,
    Content,
    button,
    in_rows,
    keyboard,
    link,
    paragraphs,
    start_url,
)
from ..context import Context
from ..registry import Listed, on_command, on_link, on_tap
from . import past_games, play_again, questions, tournaments
from .common import GAMES_LINK, HAND_LINK, close_button, moment

TableTool = Literal["show", "hand", "leave", "stop", "kick"]
TOURNAMENTS_LISTED = 5
_FOR_PLAYERS = ("leave", "hand")


def games(
    words: Words,
    entries: Sequence[tuple[State, TableView]],
    entered: Sequence[tuple[Tournament, Prospect]],
) -> Content:
    lines, keys = [], []
    for number, (state, table) in enumerate(entries, 1):
        how = "group" if state == State.LOBBY and not table.is_private else state.name.lower()
        how = "asked" if state == State.INVITED and not table.series_games else how
        line = f"{escape(description(words, table))} · {words.html('games-state', state=how)}"
        lines.append(f"{number}. {line}")
        if how != "group":
            keys.append(button(str(number), use_tool(table.id, "show")))
    awaited, ways_out = [], []
    for each, prospect in entered[:TOURNAMENTS_LISTED]:
        title, date = each.venue.title, short_date(words, each)
        line = words.html("games-tournament", group=group_name(title), prospect=prospect)
        awaited.append(f"{line} {planned_for(words, each, moment)}".rstrip())
        label = f"{words.plain('tournament-withdraw')}: 🏆 {group_name(title, 18)} {date}"
        ways_out.append([button(label.rstrip(), Withdraw(each.id))])
    heading, how = words.html("games-heading"), words.html("games-how") if keys else ""
    return Content(
        paragraphs(heading, lines, awaited, how),
        keyboard(*in_rows(keys, 5), *ways_out, [past_games.opener(words), close_button(words)]),
    )


def which_table(
    words: Words, tables: Sequence[TableView], tool: TableTool, asker_id: int = 0
) -> Content:
    """With an `asker_id`, nobody else can answer it."""
    lines, rows = [], []
    for number, table in enumerate(tables, 1):
        waits = "" if table.game else f" · {words.plain('games-state', state='lobby')}"
        lines.append(escape(label := f"{number}. {description(words, table)}{waits}"))
        if len(label) > LABEL_ROOM[1]:
            label = label[: LABEL_ROOM[1] - 1] + "…"
        rows.append([button(label, pick_for(asker_id, table.id, tool))])
    is_cut = any(row[0].label.endswith("…") for row in rows)
    text = paragraphs(words.html("which-table"), lines if is_cut else "")
    return Content(text, keyboard(*rows, [button(words.plain("close"), close_for(asker_id))]))


def invitation(words: Words, lobby: TableView, game_id: int) -> Content:
    keys = [
        button(words.plain("rematch"), Rematch(game_id)),
        button(words.plain("decline"), Decline(game_id)),
    ]
    about = f"<i>{escape(description(words, lobby))}</i>"
    return Content(paragraphs([about, words.html("rematch-invitation")]), keyboard(keys))


def my_cards(words: Words, table_id: int, bot: str) -> Button:
    return link(words.plain("my-cards"), start_url(bot, f"{HAND_LINK}{table_id}"))


@on_link(GAMES_LINK)
@on_command("games", Listed.IN_PRIVATE)
async def list_games(ctx: Context, _text: str = "") -> None:
    words = ctx.words
    if not ctx.is_private:  # a group must not learn where else somebody plays
        my_games = link(words.plain("my-games"), start_url(ctx.bot, GAMES_LINK))
        ctx.send(Content(words.html("games-in-private"), keyboard([my_games])))
    elif not send_agenda(ctx, await agenda.of(ctx.service, ctx.speaker.id)):
        if not (past := await history.past_games(ctx.service, ctx.speaker.id)).games:
            raise Refusal(Cause.NOT_SEATED)
        ctx.send(past_games.past_games(words, past), panel="games")


def send_agenda(ctx: Context, own: Agenda) -> bool:
    """False if nothing waits for the sender."""
    seen = [(state, ctx.service.view(table, seat)) for state, table, seat in own.entries]
    if seen or own.tournaments:
        ctx.send(games(ctx.words, seen, own.prospects(ctx.speaker.id)), panel="games")
    return bool(seen or own.tournaments)


async def table_command(ctx: Context, _text: str, tool: TableTool) -> None:
    """A command acts on the sender's table, and offers a choice where there are several."""
    if tool == "hand" and ctx.is_private:
        tool = "show"
    tables = await _candidates(ctx, tool)
    if len(tables) == 1:
        await _use(ctx, tables[0], tool)
    elif tables and tool == "show" and ctx.is_private:
        send_agenda(ctx, await agenda.of(ctx.service, ctx.speaker.id))
    elif tables:
        if ctx.is_private:
            seen = [ctx.service.view(table, ctx.actor.seat_at(table)) for table in tables]
        else:
            seen = [replace(ctx.service.view(table), title="") for table in tables]
        asker_id = 0 if ctx.actor.is_anonymous else ctx.speaker.id
        ctx.send(
            which_table(ctx.words, seen, tool, asker_id), panel="games" if ctx.is_private else None
        )
    elif not await _means_the_tournament(ctx, tool):
        is_about_a_seat = ctx.is_private or tool in _FOR_PLAYERS
        raise Refusal(Cause.NOT_SEATED if is_about_a_seat else ChatCause.NO_TABLE)


on_command("hand", Listed.IN_PRIVATE)(partial(table_command, tool="hand"))
on_command("leave", Listed.EVERYWHERE)(partial(table_command, tool="leave"))
on_command("table", Listed.IN_GROUPS)(partial(table_command, tool="show"))
on_command("stop", Listed.EVERYWHERE)(partial(table_command, tool="stop"))
on_command("kick", Listed.IN_GROUPS)(partial(table_command, tool="kick"))


async def _pick(ctx: Context, table_id: int, tool: TableTool) -> None:
    ctx.require_dialog()
    table = await ctx.table(table_id)
    ctx.dismiss()
    await _use(ctx, table, tool)


use_tool = on_tap("pick", closes=True)(_pick)


@on_tap("pickfor", closes=True)
async def pick_for(ctx: Context, asker_id: int, table_id: int, tool: TableTool) -> None:
    _require_asker(ctx, asker_id)
    await _pick(ctx, table_id, tool)


@on_tap("closefor", closes=True)
async def close_for(ctx: Context, asker_id: int) -> None:
    _require_asker(ctx, asker_id)
    ctx.require_dialog()
    ctx.dismiss()


def _require_asker(ctx: Context, asker_id: int) -> None:
    if asker_id not in (0, ctx.speaker.id):
        raise Refusal(ChatCause.NOT_YOUR_QUESTION)


def show_again(ctx: Context, table: Table, hand: bool) -> None:
    """Have the sender's hand, or else the lobby or board, sent anew."""
    seat = ctx.actor.seat_at(table) if hand else None
    if hand and not (seat and seat.is_present):
        raise Refusal(Cause.NOT_YOUR_TABLE)
    table.require_open()
    if seat and seat.standing == Standing.INVITED and table.rematch_of and ctx.is_private:
        ctx.send(
            invitation(ctx.words, ctx.service.view(table, seat), table.rematch_of), panel="games"
        )
    elif seat and seat.standing == Standing.INVITED and ctx.is_private:
        ctx.send(
            play_again.request_to_play(ctx.words, ctx.service.view(table, seat)), panel="asked"
        )
    elif hand and isinstance(table, Lobby) and table.venue:
        raise Refusal(Cause.NOT_DEALT)
    else:
        ctx.orders.repost(table, seat)


async def tables_nearby(ctx: Context) -> list[Table]:
    """The group's open tables or, in private, all of the sender's."""
    if ctx.is_private:
        return (await agenda.of(ctx.service, ctx.speaker.id)).tables
    return await queries.tables_here(ctx.service, ctx.venue, ctx.speaker.id)


def involving(ctx: Context, tables: Iterable[Table], how: Involvement) -> list[Table]:
    return [table for table in tables if table.involvements().get(ctx.speaker.id) == how]


def in_this_topic(ctx: Context, tables: Iterable[Table]) -> list[Table]:
    here = ctx.venue
    return [t for t in tables if here and t.venue and t.venue.topic_id == here.topic_id]


async def _candidates(ctx: Context, tool: TableTool) -> list[Table]:
    tables = await tables_nearby(ctx)
    if not ctx.is_private and tool not in _FOR_PLAYERS:
        tables = [table for table in tables if table.kind.has_board]
    own, watched = (involving(ctx, tables, how) for how in (Involvement.LIVE, Involvement.WATCHING))
    if ctx.is_private and tool == "show":  # an invitation waits for an answer too
        own += [table for table in watched if table.game is None]
    if tool == "leave":  # whoever is out of their round's game means to leave the tournament
        watched = [table for table in watched if not isinstance(table.kind, TournamentTable)]
    if own or watched:
        return own or watched
    if tool in _FOR_PLAYERS and not ctx.actor.is_anonymous:
        return []
    return in_this_topic(ctx, tables) or tables


async def _use(ctx: Context, table: Table, tool: TableTool) -> None:
    if tool != "show" and tool != "hand":
        await questions.ask(ctx, table, tool)
        return
    show_again(ctx, table, hand=ctx.is_private or tool == "hand")
    if tool == "hand" and not ctx.is_private:
        ctx.send(
            Content(ctx.words.html("hand-sent"), keyboard([my_cards(ctx.words, table.id, ctx.bot)]))
        )


async def _means_the_tournament(ctx: Context, tool: TableTool) -> bool:
    """Where a command finds no table."""
    if ctx.is_private or tool == "hand":
        own = await agenda.of(ctx.service, ctx.speaker.id)
        if own.tournament_in(ctx.venue):
            raise Refusal(ChatCause.ROUND_TO_COME)
        return ctx.is_private and send_agenda(ctx, own)
    if tool == "kick":
        return False
    if (tournament_id := await queries.tournament_in(ctx.service, ctx.chat.id)) is None:
        return False
    if tool == "show":
        ctx.orders.repost_tournament(tournament_id)
    elif tool == "leave":
        await tournaments.withdraw(ctx, Withdraw(tournament_id))
    else:
        await tournaments.confirm_ending(ctx, tournament_id)
    return True
