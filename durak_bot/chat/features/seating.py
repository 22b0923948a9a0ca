"""Opening a table, sitting down by a command, a button or a link, dealing, and the rematch."""

from durak_bot.screens.names import refusal_details
from durak_bot.service import locking, queries
from durak_bot.service.seating import invitations, opening
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import DealCards, InviteFriend, Join, OpenTable, Rematch
from durak_bot.table.seats import Involvement, Seat, Standing
from durak_bot.table.view import shared_view
from durak_bot.tournament.requests import Enter

from ..causes import ChatCause
from ..content import Content, button, keyboard
from ..context import Context
from ..registry import Listed, on_command, on_link, on_request
from . import games, lessons, lobby, shortcuts, tournaments, welcome
from .common import invite_to_start


@on_command("durak", Listed.EVERYWHERE, "new", "newgame")
async def durak(ctx: Context, text: str) -> None:
    if ctx.actor.is_anonymous:
        ctx.send(welcome.greeting(ctx.words, ctx.words.html("no-anonymous"), ctx.bot))
        return
    known = shortcuts.known_words(ctx.words)
    changes = shortcuts.parse_shortcuts(
        text, lambda word: Refusal(ChatCause.UNKNOWN_WORD, word=word, known=known)
    )
    opened = await ctx.perform(opening.open_table(ctx.actor, ctx.venue, changes))
    if opened.was_waiting:
        _bring_back(ctx, opened.table, None if ctx.venue else ctx.actor.seat_at(opened.table))
    if opened.refusal:
        raise opened.refusal
    _invite_to_private_chat(ctx, opened.table)


@on_request(OpenTable)
async def new_table(ctx: Context, _asked: OpenTable) -> None:
    await durak(ctx, "")


@on_command("join", Listed.IN_GROUPS)
async def join_command(ctx: Context, _text: str) -> None:
    venue = ctx.require_group()
    tournament_id = await queries.tournament_in(ctx.service, venue.group_id)
    if tournament_id and not queries.lobbies_at(await games.tables_nearby(ctx), venue):
        await tournaments.enter(ctx, Enter(tournament_id))
        return
    waiting = await _waiting(ctx)
    if ctx.actor.is_anonymous:
        ctx.orders.repost(waiting)
    await join(ctx, Join(waiting.id))


@on_request(Join)
async def join(ctx: Context, asked: Join) -> None:
    _invite_to_private_chat(ctx, await ctx.submit(asked))
    if ctx.is_tap and not ctx.url:
        ctx.say("joined")


@on_command("deal", Listed.IN_GROUPS, "begin")
async def deal_command(ctx: Context, _text: str) -> None:
    await deal(ctx, DealCards((await _waiting(ctx)).id, without_unconfirmed=False))


@on_request(DealCards)
async def deal(ctx: Context, asked: DealCards) -> None:
    if not isinstance(table := await ctx.submit(asked), Lobby):
        return
    words, seen = ctx.answer_words, shared_view(table, ctx.service.timing.limits(table.pace))
    names, offer = lobby.unconfirmed_names(words, seen), lobby.deal_without_row(words, seen)
    key = "no-unconfirmed-offer" if offer else "no-unconfirmed"
    if ctx.is_tap:
        ctx.say(key, names=names)
        _invite_to_private_chat(ctx, table)
    else:
        ctx.send(Content(words.html(key, names=names), keyboard(offer)))


@on_request(Rematch)
async def rematch(ctx: Context, asked: Rematch) -> None:
    if not isinstance(table := await ctx.submit(asked), Lobby):
        ctx.say("rematch-booked" if ctx.speaker.id in table.booked else "rematch-dealt")
        return
    _invite_to_private_chat(ctx, table)
    missing = lobby.unconfirmed_names(ctx.answer_words, ctx.service.view(table))
    if not ctx.url:
        ctx.say("rematch-waiting" if missing else "joined", names=missing)


@on_request(InviteFriend)
async def invite_friend(ctx: Context, _asked: InviteFriend) -> None:
    ctx.require_private()
    table, was_seated = await ctx.perform(invitations.open_lobby(ctx.actor))
    if was_seated:
        ctx.orders.repost(table, table.host)


@on_link(f"{lobby.INVITATION_LINK}(.*)")
async def follow_invitation(ctx: Context, ticket_text: str) -> None:
    words, ticket = ctx.words, ctx.service.tickets.read("invite", ticket_text)
    try:
        table, was_seated = await ctx.perform(invitations.accept(ctx.actor, ticket))
    except Refusal as refusal:
        text = words.html(refusal.cause.text_key, **refusal_details(refusal), at="")
        ctx.send(welcome.ways_to_play(words, text, ctx.bot))
        return
    if was_seated and table.takes_guests:
        show = button(words.plain("show-table"), games.use_tool(table.id, "show"))
        ctx.send(Content(words.html("own-invitation"), keyboard([show])))
    elif was_seated:
        ctx.orders.repost(table, ctx.actor.seat_at(table))
    else:
        _bring_back(ctx, table, table.host)  # a new message rings, however old the link is


@on_link(f"({lobby.SEAT_LINK}|{games.HAND_LINK})([0-9]{{1,15}})")
async def follow_link(ctx: Context, kind: str, table_id: str) -> None:
    """Writing in private confirms the sender's own held seats. The link itself seats nobody."""
    table = await ctx.perform(locking.sign_up(ctx.actor, int(table_id)))
    if table is None or not table.is_open:
        raise Refusal(Cause.TABLE_ENDED)
    if isinstance(table, Lobby):
        if not games.involving(ctx, [table], Involvement.LIVE):
            raise Refusal(ChatCause.FOREIGN_LINK)
        ctx.send(lessons.confirmation(ctx.words, ctx.words.html("seat-confirmed")))
    elif ctx.actor.seat_at(table):
        games.show_again(ctx, table, hand=True)
    else:
        raise Refusal(ChatCause.DEALT_WITHOUT_YOU, link=kind)


async def _waiting(ctx: Context) -> Lobby:
    """The lobby that the sender sits at or is invited to, else everybody's, else a rematch."""
    tables, venue = await queries.tables_here(ctx.service, ctx.venue, ctx.speaker.id), ctx.venue
    lobbies_here = queries.lobbies_at(tables, venue)
    for how in (Involvement.LIVE, Involvement.WATCHING):
        if own := games.involving(ctx, lobbies_here, how):
            return own[-1].as_lobby()
    if found := queries.waiting(tables, venue, ctx.speaker.id) or next(
        reversed(lobbies_here), None
    ):
        return found
    own = games.involving(ctx, await games.tables_nearby(ctx), Involvement.LIVE)
    raise Refusal(ChatCause.GAME_RUNNING if any(table.game for table in own) else Cause.NO_LOBBY)


def _bring_back(ctx: Context, table: Table, seat: Seat | None) -> None:
    ctx.orders.repost(table, seat)
    ctx.orders.present(table.id, lambda shown: shown.on_page("seats"))


def _invite_to_private_chat(ctx: Context, table: Table) -> None:
    if (seat := ctx.actor.seat_at(table)) and seat.standing == Standing.HELD:
        invite_to_start(ctx, f"{lobby.SEAT_LINK}{table.id}")
