"""The lobby: one message with three pages."""

from collections.abc import Sequence

from durak_bot.computer import LEVELS
from durak_bot.language.words import Words, escape, yes_no
from durak_bot.screens.fair_deal import seal_line
from durak_bot.screens.lobby import is_alone, lacks_opponent, seat_notes, team_warning
from durak_bot.screens.names import COMPUTER_MARK, GLUE, seat_names, slow_mark
from durak_bot.screens.narration import TEAM_MARKS
from durak_bot.screens.rule_names import terms
from durak_bot.service.tickets import INVITATION_LINK
from durak_bot.table.kinds import StrangersTable
from durak_bot.table.phases import Status
from durak_bot.table.requests import (
    BY_VERB,
    AddComputer,
    DealCards,
    Join,
    Kick,
    Leave,
    OpenTable,
    PlayComputer,
    RemoveComputer,
    SetLevel,
    SwapSeats,
    TableRequest,
)
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from ..content import (
    Button,
    Content,
    button,
    fitted,
    keyboard,
    link,
    paragraphs,
    share_url,
    start_url,
)
from ..context import Context
from ..presentation import LobbyPage
from ..registry import on_request
from . import calls, challenges, fair_deal, lessons, settings, strangers
from .common import SEAT_LINK
from .questions import ask_from_menu
from .settings import turn_page

REFUSED_MARK = "🚫 "
_NEXT_LEVEL = dict(zip(LEVELS, (*LEVELS[1:], LEVELS[0]), strict=True))


def lobby(
    words: Words,
    table: TableView,
    bot: str,
    page: LobbyPage = "seats",
    ticket: str | None = None,
    open_table: Sequence[Button] = (),
    has_inline: bool = False,
) -> Content:
    """Without a group each person has their own copy, and with a `ticket` they may invite more."""
    if isinstance(table.kind, StrangersTable):
        return strangers.waiting(words, table)
    if table.status != Status.LOBBY:
        label = words.plain("new-game" if table.is_private else "new-table")
        text = words.html("lobby-closed", why=table.closure or "stopped")
        return Content(text, keyboard([button(label, OpenTable())]))
    names = seat_names(words, table)
    heading = words.html(
        "lobby-heading",
        rematch=yes_no(table.deals_by_itself and not table.is_for_two),
        count=len(table.seats),
        most=table.most_seats,
    )
    heading = " · ".join(filter(None, (heading, escape(slow_mark(words, table)))))
    seats = [_seat_line(words, table, position, name) for position, name in enumerate(names)]
    limits, page = table.limits, "seats" if _is_guest(table) else page
    rows: list[Sequence[Button]]
    if page in ("rules", "fine"):
        lines, switches = settings.panel(words, table.rules, limits, table.id, page == "fine")
        text = paragraphs([heading, escape(", ".join(names))], lines, team_warning(words, table))
        fair = [fair_deal.opener(words, table.id, None if table.is_private else bot)]
        rows = [
            *switches,
            fair if page == "fine" else [],
            *_other_page_rows(words, table, "rules" if page == "fine" else "seats"),
        ]
    elif page == "order":
        text = paragraphs(
            heading, seats, words.html("lobby-order", teams=yes_no(table.rules.teams))
        )
        rows = [*fitted(_order_buttons(table, names), 2), *_other_page_rows(words, table, "seats")]
    else:
        advice = [team_warning(words, table), _advice(words, table, names, bot)]
        rules = terms(words, table)
        text = paragraphs(
            _newest_guest(words, table, names),
            [heading, rules],
            seats,
            [*advice, seal_line(words, table)],
        )
        company = _company_row(words, table, bot, ticket) if ticket else []
        own = (
            _guest_rows(words, table) if _is_guest(table) else _main_rows(words, table, names, bot)
        )
        in_a_chat = [challenges.opener(words)] if ticket and has_inline else []
        rows = [open_table, in_a_chat, company, *own]
    is_own_copy = table.own_key is not None
    return Content(text, keyboard(*(_marking_refused(table, rows) if is_own_copy else rows)))


def _marking_refused(table: TableView, rows: list[Sequence[Button]]) -> list[Sequence[Button]]:
    """Like a card that cannot be played, such a button keeps its place, and a tap says why."""
    offered = {button("", request).data for request in table.actions}

    def marked(key: Button) -> Button:
        is_request = (key.data or "").partition(":")[0] in BY_VERB
        return (
            Button(REFUSED_MARK + key.label, key.data)
            if is_request and key.data not in offered
            else key
        )

    return [list(map(marked, row)) for row in rows]


def seat_url(bot: str, table_id: int) -> str:
    return start_url(bot, f"{SEAT_LINK}{table_id}")


def deal_without_row(words: Words, table: TableView) -> list[Button]:
    deal = DealCards(table.id, without_unconfirmed=True)
    is_needed = any(seat.standing != Standing.SEATED for seat in table.seats)
    return (
        [button(words.plain("deal-without-them"), deal)]
        if is_needed and deal in table.actions
        else []
    )


def _is_guest(table: TableView) -> bool:
    """Whether this is the copy of somebody who does not host."""
    return any(seat.key == table.own_key and not seat.is_host for seat in table.seats)


def _newest_guest(words: Words, table: TableView, names: list[str]) -> str:
    """It stands first in the host's copy, which is all that a notification shows."""
    if table.own_key is None or table.deals_by_itself or _is_guest(table):
        return ""
    seats = zip(table.seats, names, strict=True)
    guests = [
        (seat.key, name)
        for seat, name in seats
        if seat.person_id and not seat.is_host and seat.standing != Standing.INVITED
    ]
    return words.html("lobby-guest", name=max(guests)[1]) if guests else ""


def _seat_line(words: Words, table: TableView, position: int, name: str) -> str:
    seat = table.seats[position]
    team = TEAM_MARKS[table.rules.side(position)] + GLUE if table.rules.teams else ""
    notes = seat_notes(words, table, seat)
    return f"{position + 1}. {team}{escape(name)}" + (f" · <i>{notes}</i>" if notes else "")


def _advice(words: Words, table: TableView, names: list[str], bot: str) -> str:
    if lacks_opponent(table):
        return words.html("lobby-advice-challenge")
    if is_alone(table):
        return words.html("lobby-advice-private" if len(table.seats) > 1 else "lobby-advice-invite")
    if table.deals_by_itself:
        return words.html(
            "lobby-advice-all-in" if table.is_private else "lobby-advice-rematch", bot=bot
        )
    host = next(name for name, seat in zip(names, table.seats, strict=True) if seat.is_host)
    if table.is_private:
        return words.html("lobby-advice-friends", host=host, you=yes_no(not _is_guest(table)))
    return words.html("lobby-advice", bot=bot, host=host)


def _company_row(words: Words, table: TableView, bot: str, ticket: str) -> list[Button]:
    url = share_url(start_url(bot, INVITATION_LINK + ticket), words.plain("invitation"))
    invite = link(words.plain("invite-friend"), url)
    return [invite, strangers.opener(words)] if is_alone(table) else [invite]


def _guest_rows(words: Words, table: TableView) -> list[Sequence[Button]]:
    keys = [lessons.opener(words, None), *_join_and_leave(words, table)]
    return [keys, deal_without_row(words, table) if table.deals_by_itself else []]


def _main_rows(
    words: Words, table: TableView, names: list[str], bot: str
) -> list[Sequence[Button]]:
    has_guests = table.is_private and table.offers(Kick)
    kick = (
        [button(words.plain("remove-guest"), ask_from_menu(table.id, "kick"))] if has_guests else []
    )
    rows: list[Sequence[Button]] = [[*kick, *_join_and_leave(words, table)]]
    tools = [
        button(words.plain("add-computer"), AddComputer(table.id)),
        button(words.plain("rules"), turn_page(table.id, "rules")),
    ]
    if len(table.seats) > 2:
        tools.append(button(words.plain("seats"), turn_page(table.id, "order")))
    tools.append(lessons.opener(words, None if table.is_private else bot))
    rows += fitted([*tools, *([] if table.is_private else [calls.opener(words)])], 2)
    for name, seat in zip(names, table.seats, strict=True):
        if seat.level:
            chosen = words.plain(f"level-{seat.level}")
            bare = name.removeprefix(COMPUTER_MARK + GLUE)
            level = f"{bare}: {chosen}↻"
            rows.append(
                [
                    button(level, SetLevel(table.id, seat.key, _NEXT_LEVEL[seat.level])),
                    button(f"{words.plain('remove')}: {bare}", RemoveComputer(table.id, seat.key)),
                ]
            )
    if not table.is_private and any(seat.standing == Standing.HELD for seat in table.seats):
        rows.append([link(words.plain("open-bot"), seat_url(bot, table.id))])
    return [*rows, *fitted([_deal(words, table), *deal_without_row(words, table)], 2)]


def _order_buttons(table: TableView, names: list[str]) -> list[Button]:
    return [
        button(f"↑ {name}", SwapSeats(table.id, seat.key, above.key))
        for name, seat, above in zip(names[1:], table.seats[1:], table.seats, strict=False)
    ]


def _other_page_rows(words: Words, table: TableView, back_to: LobbyPage) -> list[Sequence[Button]]:
    """The lobby is everybody's, so a page that one person turns to hides nothing that is needed."""
    back = button(words.plain("back"), turn_page(table.id, back_to))
    return [_join_and_leave(words, table), [back, _deal(words, table)]]


def _join_and_leave(words: Words, table: TableView) -> list[Button]:
    join = button(words.plain("join"), Join(table.id), style="success")
    leave = button(words.plain("leave"), Leave(table.id))
    if table.is_private:
        return [] if table.is_solo else [leave]
    return [join, leave]


def _deal(words: Words, table: TableView) -> Button:
    deal = DealCards(table.id, without_unconfirmed=False)
    return button(words.plain("deal"), deal, style="primary")


@on_request(AddComputer, SetLevel, RemoveComputer, SwapSeats, PlayComputer)
async def submit(ctx: Context, asked: TableRequest) -> None:
    """The lobby itself shows what came of it."""
    await ctx.submit(asked)
