"""Opening a table, sitting down by a command, a button or a link, dealing, and the rematch."""

from durak_bot.language.words import words_for
from durak_bot.screens.lobby import unconfirmed_names
from durak_bot.screens.names import person_name, refusal_details
from durak_bot.service import agenda, locking, queries
from durak_bot.service.actions import Service
from durak_bot.service.agenda import Agenda
from durak_bot.service.seating import invitations, opening
from durak_bot.service.seating.invitations import TellOfGuest
from durak_bot.service.seating.rematch import TellOfDecline
from durak_bot.service.tickets import INVITATION_LINK
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import (
    DealCards,
    DealWithCut,
    Decline,
    InviteFriend,
    Join,
    OpenTable,
    PlayAlone,
    PlayLevel,
    Rematch,
)
from durak_bot.table.rights import Actor, Via
from durak_bot.table.seats import Involvement, Seat, Standing
from durak_bot.table.view import shared_view
from durak_bot.tournament.requests import Enter

from ..causes import ChatCause
from ..content import Content, button, keyboard, paragraphs
from ..context import Context, Sending
from ..orders import Orders, Reply
from ..registry import Listed, on_command, on_job, on_link, on_request
from . import games, lessons, lobby, play_again, shortcuts, tournaments, welcome
from .common import HAND_LINK, SEAT_LINK, invite_to_start


@on_command("durak", Listed.EVERYWHERE, "new", "newgame")
async def durak(ctx: Context, text: str) -> None:
    if ctx.actor.is_anonymous:
        ctx.send(welcome.greeting(ctx.words, ctx.words.html("no-anonymous"), ctx.bot))
        return
    known = shortcuts.known_words(ctx.words)
    changes = shortcuts.parse_shortcuts(
        text, lambda word: Refusal(ChatCause.UNKNOWN_WORD, word=word, known=known)
    )
    own = await agenda.of(ctx.service, ctx.speaker.id)
    opened = await ctx.perform(opening.open_table(ctx.actor, ctx.venue, changes))
    if changes and ctx.venue:
        ctx.close_panel("settings")
    if opened.was_waiting:
        _bring_back(ctx, opened.table, None if ctx.venue else ctx.actor.seat_at(opened.table))
    if opened.refusal:
        raise opened.refusal
    _invite_to_private_chat(ctx, opened.table)
    _warn_entrant(ctx, own, opened.table)


@on_request(OpenTable)
async def new_table(ctx: Context, _asked: OpenTable) -> None:
    await durak(ctx, "")


@on_request(PlayAlone, PlayLevel)
async def play_alone(ctx: Context, asked: PlayAlone | PlayLevel) -> None:
    ctx.require_private()
    level = asked.level if isinstance(asked, PlayLevel) else None
    opened = await ctx.perform(opening.play_alone(ctx.actor, level))
    if opened.was_waiting:
        ctx.orders.repost(opened.table, ctx.actor.seat_at(opened.table))


@on_command("join", Listed.IN_GROUPS)
async def join_command(ctx: Context, _text: str) -> None:
    venue = ctx.require_group()
    tournament_id = await queries.tournament_in(ctx.service, venue.group_id)
    if tournament_id and not queries.lobbies_at(await games.tables_nearby(ctx), venue):
        await tournaments.enter(ctx, Enter(tournament_id))
        return
    waiting = await _waiting(ctx, to_join=True)
    if ctx.actor.is_anonymous:
        ctx.orders.repost(waiting)
    await join(ctx, Join(waiting.id))


@on_request(Join)
async def join(ctx: Context, asked: Join) -> None:
    own = await agenda.of(ctx.service, ctx.speaker.id)
    _invite_to_private_chat(ctx, table := await ctx.submit(asked))
    if ctx.is_tap and not ctx.url:
        ctx.say("joined")
    _warn_entrant(ctx, own, table)


@on_command("deal", Listed.IN_GROUPS, "begin")
async def deal_command(ctx: Context, text: str) -> None:
    await deal(ctx, DealWithCut((await _waiting(ctx)).id, without_unconfirmed=False, words=text))


@on_request(DealCards, is_inline=True)
async def deal(ctx: Context, asked: DealCards) -> None:
    if (table := await ctx.table(asked.table_id)).game and ctx.actor.seat_at(table):
        ctx.say("rematch-dealt")  # a second tap, or somebody else was quicker
        return
    if not isinstance(table := await ctx.submit(asked), Lobby):
        return
    words, seen = ctx.answer_words, shared_view(table, ctx.service.timing.limits(table.pace))
    names, offer = unconfirmed_names(words, seen), lobby.deal_without_row(words, seen)
    key = "no-unconfirmed-offer" if offer else "no-unconfirmed"
    if ctx.is_tap:
        ctx.say(key, names=names)
        _invite_to_private_chat(ctx, table)
    else:
        ctx.send(Content(words.html(key, names=names), keyboard(offer)))


@on_request(Rematch, closes=True, is_inline=True)
async def rematch(ctx: Context, asked: Rematch) -> None:
    own = await agenda.of(ctx.service, ctx.speaker.id)
    table = await ctx.submit(asked)
    if ctx.is_private:
        ctx.close_panel("games")
    if not isinstance(table, Lobby):
        if ctx.speaker.id in table.booked or ctx.actor.via != Via.PRIVATE_CHAT:
            ctx.say("rematch-booked" if ctx.speaker.id in table.booked else "rematch-dealt")
        return
    _invite_to_private_chat(ctx, table)
    missing = unconfirmed_names(ctx.answer_words, ctx.service.view(table))
    if not ctx.url:
        ctx.say("rematch-waiting" if missing else "joined", names=missing)
    _warn_entrant(ctx, own, table)


@on_request(Decline, closes=True)
async def decline(ctx: Context, asked: Decline) -> None:
    await ctx.submit(asked)
    ctx.close_panel("games")
    ctx.say("declined")


@on_job
async def tell_of_decline(service: Service, sending: Sending, job: TellOfDecline) -> None:
    """The asker's lobby and last hand are only edited, which makes no sound."""
    people = {p.id: p for p in await queries.persons(service, (job.asker_id, job.decliner_id))}
    if len(people) < 2:
        return
    words = words_for(people[job.asker_id].speaks)
    line = words.html("rematch-declined", names=person_name(words, people[job.decliner_id].name))
    series = (await queries.table(service, job.table_id)).series
    is_off = not (await queries.latest_in_series(service, series))[-1].is_open
    onward = words.html("way-on", at="") if is_off else words.html("rematch-goes-on", at="")
    notice = Reply.sending(Content(paragraphs([line, onward])))
    looking_in = locking.look_in(Actor(people[job.asker_id], Via.PAGE), None)
    await sending.order_with(
        service, looking_in, lambda orders, _: orders.reply(job.asker_id, notice)
    )


@on_request(InviteFriend)
async def invite_friend(ctx: Context, _asked: InviteFriend) -> None:
    ctx.require_private()
    if friends := await invitations.last_friends(ctx.service, ctx.speaker.id):
        ctx.send(play_again.friends_to_ask(ctx.words, friends), panel="games")
    table, was_seated = await ctx.perform(invitations.open_lobby(ctx.actor))
    if was_seated:
        ctx.orders.repost(table, table.host)


@on_link(f"{INVITATION_LINK}(.*)")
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


@on_job
async def tell_of_guest(service: Service, sending: Sending, job: TellOfGuest) -> None:
    def ring(orders: Orders, table: Table) -> None:
        if isinstance(table, Lobby) and table.host:
            orders.repost(table, table.host)
            orders.present(table.id, lambda shown: shown.on_page("seats"))

    await sending.order_with(service, lambda work: work.table(job.table_id), ring)


@on_link(f"({SEAT_LINK}|{HAND_LINK})([0-9]{{1,15}})")
async def follow_link(ctx: Context, kind: str, table_id: str) -> None:
    """Writing in private confirms the sender's own held seats. The link itself seats nobody."""
    own = await agenda.of(ctx.service, ctx.speaker.id)
    table = await ctx.perform(locking.sign_up(ctx.actor, int(table_id)))
    is_theirs = table and table.is_open and ctx.actor.seat_at(table)
    if kind == HAND_LINK and not is_theirs and games.send_agenda(ctx, own):
        return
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


async def _waiting(ctx: Context, to_join: bool = False) -> Lobby:
    """Of the lobbies here, the likeliest to be meant."""

    def likelihood(waiting: Lobby) -> tuple[bool, ...]:
        how = waiting.involvements().get(ctx.speaker.id)
        return (
            (how == Involvement.LIVE) != to_join,
            how == Involvement.WATCHING,
            not waiting.pace.is_long,
            waiting.rematch_of is None,
        )

    tables = await queries.tables_here(ctx.service, ctx.venue, ctx.speaker.id)
    if found := max(reversed(queries.lobbies_at(tables, ctx.venue)), key=likelihood, default=None):
        return found
    own = games.involving(ctx, await games.tables_nearby(ctx), Involvement.LIVE)
    raise Refusal(ChatCause.GAME_RUNNING if any(table.game for table in own) else Cause.NO_LOBBY)


def _warn_entrant(ctx: Context, own: Agenda, table: Table) -> None:
    if own.tournament_in(table.venue) and not (table.pace.is_long or ctx.url):
        ctx.say("table-or-round")


def _bring_back(ctx: Context, table: Table, seat: Seat | None) -> None:
    ctx.orders.repost(table, seat)
    ctx.orders.present(table.id, lambda shown: shown.on_page("seats"))


def _invite_to_private_chat(ctx: Context, table: Table) -> None:
    if (seat := ctx.actor.seat_at(table)) and seat.standing == Standing.HELD:
        invite_to_start(ctx, f"{SEAT_LINK}{table.id}")
