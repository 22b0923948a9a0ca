"""/tournament: opening one, entering and leaving it, checking in, and ending it."""

from dataclasses import replace

from durak_bot.language.words import Words, words_for, yes_no
from durak_bot.screens.names import group_name
from durak_bot.screens.tournaments import planned_for, short_date
from durak_bot.service import agenda, queries
from durak_bot.service.actions import Service
from durak_bot.service.tournaments import entering
from durak_bot.service.tournaments.entering import Opened
from durak_bot.service.tournaments.locks import AskToCheckIn
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.overlap import is_quick_in
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.tournament.entering import require_reach, require_right_to_end
from durak_bot.tournament.requests import (
    EndTournament,
    Enter,
    OpenTournament,
    SetRounds,
    SetWait,
    SetWeekly,
    StartTournament,
    TournamentRequest,
    Withdraw,
)
from durak_bot.tournament.state import Attendance, Tournament

from ..causes import ChatCause
from ..content import Content, button, keyboard, paragraphs
from ..context import Context, Sending
from ..orders import Orders, Reply
from ..registry import Listed, on_command, on_job, on_link, on_request, on_tap
from . import lessons, planning, welcome
from .common import invite_to_start, moment
from .plan_words import Draft, parse_plan

ENTRY_LINK = "entry"


def check_in(words: Words, tournament: Tournament) -> Content:
    time, group = (
        moment(tournament.plan.starts_at or 0, "minute"),
        group_name(tournament.venue.title),
    )
    keys = [
        button(words.plain("check-in-yes"), Enter(tournament.id), "success"),
        button(words.plain("check-in-no"), Withdraw(tournament.id)),
    ]
    return Content(words.html("check-in", group=group, time=time), keyboard(keys))


def confirm_end(words: Words, tournament: Tournament) -> Content:
    keys = [
        button(words.plain("tournament-end-yes"), EndTournament(tournament.id), "danger"),
        button(words.plain("tournament-end-no"), keep(tournament.id)),
    ]
    question = words.html("tournament-end-confirm", begun=yes_no(tournament.round))
    if tournament.plan.weekly is not None:
        question += " " + words.html("weekly-end", begun=yes_no(tournament.round))
    return Content(paragraphs([question, planned_for(words, tournament, moment)]), keyboard(keys))


@on_command("tournament", Listed.IN_GROUPS)
async def open_tournament(ctx: Context, text: str) -> None:
    venue = ctx.require_group()
    if ctx.actor.is_anonymous:
        ctx.send(welcome.greeting(ctx.words, ctx.words.html("no-anonymous"), ctx.bot))
        return
    draft, asker_id = parse_plan(text), ctx.speaker.id
    if draft.when.needs_zone and ctx.chat.zone is None:
        now = ctx.service.clock.now().wall
        question = planning.which_zone(
            ctx.words, now, ctx.at, lambda place: open_in_zone(asker_id, place, str(draft))
        )
        ctx.send(question, panel="plan")
    else:
        opened = await ctx.perform(entering.open_tournament(ctx.actor, venue, *draft))
        _tell_how_it_went(ctx, opened, was_asked_for=bool(text) or ctx.is_tap)


@on_tap("inzone", closes=True)
async def open_in_zone(ctx: Context, asker_id: int, place: int, draft: str) -> None:
    ctx.require_own_button()
    if asker_id != ctx.speaker.id:
        raise Refusal(ChatCause.NOT_YOUR_QUESTION)
    venue, zone = ctx.require_group(), planning.ZONES[place]
    opening = entering.open_tournament(ctx.actor, venue, *Draft.read(draft))
    ctx.dismiss()
    opened = await ctx.perform(entering.open_in_zone(ctx.actor, venue, zone, opening))
    _tell_how_it_went(ctx, opened, was_asked_for=True)


def _tell_how_it_went(ctx: Context, opened: Opened, was_asked_for: bool) -> None:
    if opened.is_new:
        planning.state_reading(ctx, opened.tournament, opened.oddity)
        _invite_to_private_chat(ctx, opened.tournament)
        return
    ctx.orders.repost_tournament(opened.tournament.id)
    if was_asked_for:
        raise Refusal(ChatCause.ONE_TOURNAMENT)


@on_request(OpenTournament)
async def new_tournament(ctx: Context, _asked: OpenTournament) -> None:
    await open_tournament(ctx, "")


@on_request(Enter)
async def enter(ctx: Context, asked: Enter) -> None:
    is_on_a_call = False
    if ctx.is_private:
        found = await queries.tournament(ctx.service, asked.tournament_id)
        await ctx.vouch(found.venue)
        entrant = found.entrant_of(ctx.speaker.id)
        is_on_a_call = entrant is None or not (found.round or entrant.is_in)
    held = (await agenda.of(ctx.service, ctx.speaker.id)).commitments
    entered = await ctx.perform(entering.submit(ctx.actor, asked))
    _invite_to_private_chat(ctx, entered)
    if is_on_a_call:
        text = ctx.words.html("entered", begun=yes_no(entered.round))
        ctx.show(lessons.confirmation(ctx.words, text))
    elif entered.is_at_hand and any(
        is_quick_in(entered.venue, t) and not isinstance(t.kind, TournamentTable) for t in held
    ):
        ctx.say("table-or-round")
    elif not (ctx.url or entered.is_at_hand):
        ctx.say("entered-for-plan", date=short_date(ctx.answer_words, entered))
    elif not ctx.url and (ctx.is_tap or entered.round):
        ctx.say("entered", begun=yes_no(entered.round))


@on_link(ENTRY_LINK)
async def confirm_entry(ctx: Context) -> None:
    ctx.send(lessons.confirmation(ctx.words, ctx.words.html("entry-confirmed")))


@on_request(Withdraw, closes=True)
async def withdraw(ctx: Context, asked: Withdraw) -> None:
    tournament = await ctx.perform(entering.submit(ctx.actor, asked))
    entrant = tournament.entrant_of(ctx.speaker.id)
    if ctx.is_private:
        ctx.close_panel("games")
        ctx.close_panel("check-in")
    if tournament.is_at_hand:
        ctx.say("withdrawn", playing=yes_no(entrant and entrant.table_id))
    else:
        ctx.say("withdrawn-from-plan", date=short_date(ctx.answer_words, tournament))


@on_request(SetRounds, SetWait, SetWeekly, StartTournament)
async def submit(ctx: Context, asked: TournamentRequest) -> None:
    await ctx.perform(entering.submit(ctx.actor, asked))


async def confirm_ending(ctx: Context, tournament_id: int) -> None:
    tournament = await queries.tournament(ctx.service, tournament_id)
    require_reach(tournament, ctx.actor)
    require_right_to_end(tournament, ctx.actor)
    ctx.send(confirm_end(ctx.words, tournament), panel="ending")


ask_to_end = on_tap("askend")(confirm_ending)


@on_tap("keepit", closes=True)
async def keep(ctx: Context, tournament_id: int) -> None:
    """The question is for those who may end it."""
    ctx.require_dialog()
    if (tournament := await queries.tournament(ctx.service, tournament_id)).is_open:
        require_right_to_end(tournament, ctx.actor)
    ctx.dismiss()


@on_request(EndTournament, closes=True)
async def end(ctx: Context, asked: EndTournament) -> None:
    ctx.require_dialog()
    try:
        await ctx.perform(entering.submit(ctx.actor, asked))
    except Refusal as refusal:
        if refusal.cause == Cause.TOURNAMENT_OVER:
            ctx.dismiss()
        raise
    ctx.say("tournament-ended")
    ctx.dismiss()


@on_job
async def ask_to_check_in(service: Service, sending: Sending, job: AskToCheckIn) -> None:
    def ask(orders: Orders, tournament: Tournament) -> None:
        for entrant in tournament.entrants if tournament.is_checking_in else ():
            is_asked = entrant.key in job.keys and entrant.attendance == Attendance.ASKED
            if is_asked and (person := entrant.person) and person.reachable:
                content = check_in(words_for(person.speaks), tournament)
                orders.reply(person.id, replace(Reply.sending(content), panel="check-in"))

    await sending.order_with(service, lambda work: work.tournaments.get(job.tournament_id), ask)


def _invite_to_private_chat(ctx: Context, entered: Tournament) -> None:
    entrant = entered.entrant_of(ctx.speaker.id)
    if entrant and entrant.person and not entrant.person.reachable:
        invite_to_start(ctx, ENTRY_LINK)
