"""/tournament, and the buttons of its message."""

from dataclasses import replace

from durak_bot.language.words import yes_no
from durak_bot.screens.names import inert, person_name, tidy
from durak_bot.service import queries
from durak_bot.service.tournaments import dealing, entering
from durak_bot.service.tournaments.entering import Opened
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.tournament.state import Tournament

from .. import buttons
from ..buttons import TableTool
from ..causes import ChatCause
from ..content import start_url
from ..screens import pages, shortcuts
from ..screens import tournament as screen
from ..screens.tournament_words import Plan, parse_plan
from . import membership
from .request import Request


async def tournament(request: Request, text: str) -> None:
    def show(opened: Opened) -> None:
        if opened.is_new:
            _invite_to_private_chat(request, opened.tournament)
            return
        request.orders.repost_tournament(opened.tournament.id)
        if text or request.is_tap:
            request.refuse(Refusal(ChatCause.ONE_TOURNAMENT))

    venue = request.require_group()
    if request.actor.is_anonymous:
        request.send(pages.greeting(request.words, request.words.html("no-anonymous"), request.bot))
        return
    await request.perform(entering.open_tournament(request.actor, venue, *_read_plan(text)), show)


async def new_tournament(request: Request, _tap: buttons.NewTournament) -> None:
    await tournament(request, "")


async def enter(request: Request, tap: buttons.Enter) -> None:
    def welcome(entered: Tournament) -> None:
        _invite_to_private_chat(request, entered)
        if actor != request.actor:
            text = request.words.html("entered", begun=yes_no(entered.round))
            request.show(pages.started(request.words, text))  # in place of the call
        elif request.is_tap and not request.url:
            request.say("entered", begun=yes_no(entered.round))

    actor = request.actor
    if request.is_private:
        request.require_own_button()
        found = await queries.tournament(request.service, tap.tournament_id)
        if not await membership.vouch(request, found.venue):
            return
        if found.entrant_of(actor.person.id) is None:  # the button is on a call
            actor = replace(actor, venue=found.venue)
    await request.perform(entering.enter(actor, tap.tournament_id), welcome)


async def withdraw(request: Request, tap: buttons.Withdraw) -> None:
    def tell(left: Tournament) -> None:
        entrant = left.entrant_of(request.speaker.id)
        request.say("withdrawn", playing=yes_no(entrant and entrant.table_id))

    await request.perform(entering.leave(request.actor, tap.tournament_id), tell)


async def set_rounds(request: Request, tap: buttons.SetRounds) -> None:
    request.require_group()
    await request.perform(entering.plan(request.actor, tap.tournament_id, rounds=tap.rounds))


async def set_wait(request: Request, tap: buttons.SetWait) -> None:
    request.require_group()
    await request.perform(entering.plan(request.actor, tap.tournament_id, wait=tap.seconds))


async def start(request: Request, tap: buttons.StartTournament) -> None:
    await request.perform(dealing.start(request.actor, tap.tournament_id))


async def ask_to_end(request: Request, tap: buttons.AskToEnd) -> None:
    request.require_group()
    check = entering.check_right_to_end(request.actor, tap.tournament_id)
    await request.perform(
        check, lambda found: request.send(screen.confirm_end(request.words, found))
    )


async def end(request: Request, tap: buttons.EndTournament) -> None:
    def close(_ended: Tournament) -> None:
        request.say("tournament-ended")
        request.dismiss()

    def refuse(refusal: Refusal) -> None:
        request.refuse(refusal)
        if refusal.cause == Cause.TOURNAMENT_OVER:
            request.dismiss()

    request.require_dialog()
    request.require_group()
    await request.perform(entering.end(request.actor, tap.tournament_id), close, refuse)


async def stands_in_for_a_table(request: Request, tool: TableTool) -> bool:
    """Where a group's /table, /leave or /stop finds no table, it may mean the tournament."""
    if request.is_private or tool not in ("show", "leave", "stop"):
        return False
    if (tournament_id := await queries.tournament_in(request.service, request.chat.id)) is None:
        return False
    if tool == "show":
        request.orders.repost_tournament(tournament_id)
    elif tool == "leave":
        await withdraw(request, buttons.Withdraw(tournament_id))
    else:
        await ask_to_end(request, buttons.AskToEnd(tournament_id))
    return True


def _invite_to_private_chat(request: Request, entered: Tournament) -> None:
    """A bot cannot write first."""
    entrant = entered.entrant_of(request.speaker.id)
    if entrant is None or entrant.person is None or entrant.person.reachable:
        return
    if request.is_tap:
        request.url = start_url(request.bot, screen.ENTRY_LINK)
    else:
        name = person_name(request.words, request.speaker.name)
        request.send(screen.press_start(request.words, name, request.bot))


def _read_plan(text: str) -> Plan:
    try:
        return parse_plan(text)
    except shortcuts.UnknownWord as error:
        raise Refusal(ChatCause.TOURNAMENT_WORD, word=inert(tidy(error.word, 30))) from None
    except shortcuts.Contradiction as error:
        raise Refusal(ChatCause.CONTRADICTION, first=error.first, second=error.second) from None
