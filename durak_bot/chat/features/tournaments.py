"""/tournament: one message from sign-up to standings, its buttons, and a last picture."""

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.screens.names import inert
from durak_bot.screens.rule_names import rules_line
from durak_bot.service import agenda, queries
from durak_bot.service.tournaments import entering
from durak_bot.table.clock import TimeLimits
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.overlap import is_quick_in
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.verdict import MOST_POINTS
from durak_bot.tournament.entering import require_reach, require_right_to_end
from durak_bot.tournament.requests import (
    ROUNDS,
    WAITS,
    EndTournament,
    Enter,
    OpenTournament,
    SetRounds,
    SetWait,
    StartTournament,
    TournamentRequest,
    Withdraw,
    offered_to_anybody,
)
from durak_bot.tournament.standings import has_results
from durak_bot.tournament.state import FEWEST_ENTRANTS, MOST_ENTRANTS, Stage, Tournament

from ..causes import ChatCause
from ..content import Button, Content, button, keyboard, link, start_url
from ..context import Context
from ..registry import Listed, on_command, on_link, on_request, on_tap
from . import calls, lessons, welcome
from . import standings as results
from .common import GAMES_LINK, invite_to_start, moment
from .shortcuts import parse_plan
from .standings import listing, names_of, note, ways_on

ENTRY_LINK = "entry"


def bulletin(
    words: Words,
    tournament: Tournament,
    limits: TimeLimits,
    longest_round: float,
    until: float,
    bot: str,
) -> Content:
    """`until` is when its stage ends at the latest, by the wall clock."""
    rules = rules_line(words, tournament.rules, limits)
    if tournament.stage == Stage.SIGN_UP:
        how = words.html("tournament-how", most=MOST_POINTS, time=words.duration(longest_round))
        return _sign_up(words, tournament, rules, how, until, bot)
    if not tournament.is_open and not has_results(tournament):
        text = words.html("tournament-off", why=tournament.finish or "stopped")
        return Content(text, keyboard(ways_on(words)))
    text = results.standings_text(words, tournament, rules, until)
    if not tournament.is_open:
        return Content(text)
    my_cards = link(words.plain("my-cards"), start_url(bot, GAMES_LINK))
    end = button(words.plain("tournament-end"), ask_to_end(tournament.id))
    return Content(text, keyboard(_in_and_out(words, tournament), [my_cards, end]))


def confirm_end(words: Words, tournament: Tournament) -> Content:
    keys = [
        button(words.plain("tournament-end-yes"), EndTournament(tournament.id), "danger"),
        button(words.plain("tournament-end-no"), keep(tournament.id)),
    ]
    return Content(
        words.html("tournament-end-confirm", begun=yes_no(tournament.round)), keyboard(keys)
    )


@on_command("tournament", Listed.IN_GROUPS)
async def open_tournament(ctx: Context, text: str) -> None:
    venue = ctx.require_group()
    if ctx.actor.is_anonymous:
        ctx.send(welcome.greeting(ctx.words, ctx.words.html("no-anonymous"), ctx.bot))
        return
    opened = await ctx.perform(entering.open_tournament(ctx.actor, venue, *parse_plan(text)))
    if opened.is_new:
        _invite_to_private_chat(ctx, opened.tournament)
        return
    ctx.orders.repost_tournament(opened.tournament.id)
    if text or ctx.is_tap:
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
        is_on_a_call = found.entrant_of(ctx.speaker.id) is None
    held = (await agenda.of(ctx.service, ctx.speaker.id)).commitments
    entered = await ctx.perform(entering.submit(ctx.actor, asked))
    _invite_to_private_chat(ctx, entered)
    if is_on_a_call:
        text = ctx.words.html("entered", begun=yes_no(entered.round))
        ctx.show(lessons.confirmation(ctx.words, text))
    elif any(
        is_quick_in(entered.venue, t) and not isinstance(t.kind, TournamentTable) for t in held
    ):
        ctx.say("table-or-round")
    elif not ctx.url and (ctx.is_tap or entered.round):
        ctx.say("entered", begun=yes_no(entered.round))


@on_link(ENTRY_LINK)
async def confirm_entry(ctx: Context) -> None:
    ctx.send(lessons.confirmation(ctx.words, ctx.words.html("entry-confirmed")))


@on_request(Withdraw, closes=True)
async def withdraw(ctx: Context, asked: Withdraw) -> None:
    entrant = (await ctx.perform(entering.submit(ctx.actor, asked))).entrant_of(ctx.speaker.id)
    if ctx.is_private:
        ctx.close_panel("games")
    ctx.say("withdrawn", playing=yes_no(entrant and entrant.table_id))


@on_request(SetRounds, SetWait, StartTournament)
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


def _invite_to_private_chat(ctx: Context, entered: Tournament) -> None:
    entrant = entered.entrant_of(ctx.speaker.id)
    if entrant and entrant.person and not entrant.person.reachable:
        invite_to_start(ctx, ENTRY_LINK)


def _sign_up(
    words: Words, tournament: Tournament, rules: str, how: str, until: float, bot: str
) -> Content:
    names, host, lines = names_of(words, tournament), tournament.entrants[0], []
    for number, entrant in enumerate(tournament.entrants, 1):
        notes = [words.html("note-host") if entrant is host else "", note(words, entrant)]
        name = escape(inert(names[entrant.key]))
        lines.append((f"{number}. {name}", ", ".join(filter(None, notes))))
    advice = words.html(
        "tournament-advice",
        timed=yes_no(tournament.wait),
        time=moment(until, "day" if tournament.wait > 6 * 3600 else "minute"),
        host=inert(names[host.key]),
        count=FEWEST_ENTRANTS,
    )
    heading = words.html("tournament-heading", count=len(lines), most=MOST_ENTRANTS)
    wait = words.duration(tournament.wait)
    plan = [
        button(
            f"{words.plain('tournament-rounds', count=tournament.rounds)}↻",
            SetRounds(tournament.id, _next(ROUNDS, tournament.rounds)),
        ),
        button(
            f"{words.plain('tournament-wait', timed=yes_no(tournament.wait), time=wait)}↻",
            SetWait(tournament.id, _next(WAITS, tournament.wait)),
        ),
    ]
    is_anybody_held = any(e.person and not e.person.reachable for e in tournament.entrants)
    rows = keyboard(
        _in_and_out(words, tournament),
        [link(words.plain("open-bot"), start_url(bot, ENTRY_LINK))] if is_anybody_held else [],
        plan,
        [calls.opener(words), button(words.plain("cancel"), ask_to_end(tournament.id))],
        [button(words.plain("tournament-start"), StartTournament(tournament.id), "primary")],
    )
    return Content(listing([heading, rules], lines, [advice, "\n" + how]), rows)


def _in_and_out(words: Words, tournament: Tournament) -> list[Button]:
    offers, enter, leave = (
        offered_to_anybody(tournament),
        Enter(tournament.id),
        Withdraw(tournament.id),
    )
    keys = {
        enter: button(words.plain("tournament-join"), enter, style="success"),
        leave: button(words.plain("tournament-withdraw"), leave),
    }
    return [key for request, key in keys.items() if request in offers]


def _next(values: tuple[int, ...], current: int) -> int:
    return next((value for value in values if value > current), values[0])
