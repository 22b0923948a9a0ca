"""Which handler gets which update."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, get_type_hints

from durak_bot.service import queries
from durak_bot.service.actions import Service
from durak_bot.service.people.calls import CallPeople
from durak_bot.service.scheduling import Runners
from durak_bot.table.refusals import Cause, Refusal

from .. import buttons
from ..causes import ChatCause
from ..commands import Command, Listed
from ..intake.incoming import Said, Tap
from ..sending.election import SenderElection
from . import (
    calls,
    coaching,
    company,
    hand,
    membership,
    owner,
    questions,
    reading,
    running,
    seating,
    settings,
    statistics,
    tournaments,
)
from .request import Request

Handler = Callable[[Request, Any], Awaitable[None]]

# In the order of the menus.
COMMANDS: tuple[Command[Request], ...] = (
    Command("durak", seating.durak, Listed.EVERYWHERE, aliases=("new", "newgame")),
    Command("join", seating.join_command, Listed.IN_GROUPS),
    Command("deal", seating.deal_command, Listed.IN_GROUPS, aliases=("begin",)),
    Command("hand", partial(running.table_command, tool="hand"), Listed.IN_PRIVATE),
    Command("games", running.list_games, Listed.IN_PRIVATE),
    Command("leave", partial(running.table_command, tool="leave"), Listed.EVERYWHERE),
    Command("table", partial(running.table_command, tool="show"), Listed.IN_GROUPS),
    Command("stop", partial(running.table_command, tool="stop"), Listed.EVERYWHERE),
    Command("kick", partial(running.table_command, tool="kick"), Listed.IN_GROUPS),
    Command("tournament", tournaments.tournament, Listed.IN_GROUPS),
    Command("callme", calls.call_me, Listed.EVERYWHERE),
    Command("settings", settings.show_settings, Listed.EVERYWHERE),
    Command("stats", statistics.show_stats, Listed.EVERYWHERE),
    Command("top", statistics.show_top, Listed.IN_GROUPS),
    Command("rules", reading.show_rules, Listed.EVERYWHERE),
    Command("help", reading.show_help, Listed.EVERYWHERE),
    Command("privacy", reading.show_privacy, Listed.EVERYWHERE),
    Command("forgetme", settings.ask_to_forget, Listed.IN_PRIVATE),
    Command("start", reading.start, Listed.NOWHERE),
)
COMMANDS_BY_NAME = {name: c for c in COMMANDS for name in (c.name, *c.aliases)}
OWNER_COMMANDS: tuple[Command[Request], ...] = (
    Command("usage", owner.show_usage, Listed.IN_PRIVATE),
    Command("ban", owner.ban, Listed.IN_PRIVATE),
    Command("unban", owner.unban, Listed.IN_PRIVATE),
    Command("maintenance", owner.switch_maintenance, Listed.IN_PRIVATE),
)
OWNER_COMMANDS_BY_NAME = {command.name: command for command in OWNER_COMMANDS}
# Whoever is kept out can still learn what is stored, and have it erased.
_FOR_ANYBODY = ("privacy", "forgetme", buttons.Forget, buttons.Dismiss)


def commands_for(service: Service, chat_id: int) -> tuple[Command[Request], ...]:
    return COMMANDS + OWNER_COMMANDS if chat_id in service.access.owners else COMMANDS


def _by_type(*handlers: Handler) -> dict[type, Handler]:
    """A handler takes the button or update that its second parameter is annotated with."""
    return {list(get_type_hints(handler).values())[1]: handler for handler in handlers}


# These are most of the bot's work, and read nothing before they act.
HAND_HANDLERS = _by_type(
    hand.play,
    hand.choose,
    hand.cancel,
    hand.explain,
    hand.placeholder,
    hand.pass_ahead,
    hand.come_back,
)
HANDLERS = _by_type(
    seating.new_table,
    seating.join,
    seating.add_computer,
    seating.set_level,
    seating.remove_computer,
    seating.swap_seats,
    seating.deal,
    seating.rematch,
    company.play_friend,
    company.find_opponent,
    company.seek,
    company.play_computer,
    tournaments.new_tournament,
    tournaments.enter,
    tournaments.withdraw,
    tournaments.set_rounds,
    tournaments.set_wait,
    tournaments.start,
    tournaments.ask_to_end,
    tournaments.end,
    calls.choose,
    calls.choose_in_private,
    calls.strike_off,
    calls.answer,
    questions.leave_lobby,
    questions.open_menu,
    questions.ask_from_menu,
    questions.close_question,
    questions.give_up,
    questions.kick,
    questions.stop,
    questions.keep_playing,
    reading.welcome,
    reading.how_to_play,
    reading.turn_lesson,
    statistics.turn_top,
    running.use_tool,
    running.dismiss,
    coaching.hint,
    coaching.open_replay,
    coaching.show_bout,
    coaching.send_record,
    coaching.review,
    coaching.show_mistake,
    settings.set_rule,
    settings.turn_page,
    settings.set_language,
    settings.restrict,
    settings.prefer,
    settings.show_picture,
    settings.forget,
    membership.bot_added,
    membership.bot_standing_changed,
    membership.member_left,
    membership.upgraded,
)


def jobs(service: Service, election: SenderElection) -> Runners:
    """The slow work that handlers leave for later."""
    return {
        coaching.SendReview: partial(coaching.send_review, service, election),
        CallPeople: partial(calls.call_people, service, election),
        owner.WatchLastGames: partial(owner.watch_last_games, service, election),
    }


async def handle(request: Request) -> None:
    update = request.update
    subject = _button(update) if isinstance(update, Tap) else update
    if handler := HAND_HANDLERS.get(type(subject)):
        await handler(request, subject)
        return
    await request.read_surroundings()
    if subject is None:
        raise Refusal(Cause.STALE)
    asked = subject.command if isinstance(subject, Said) else type(subject)
    if isinstance(update, Said | Tap) and asked not in _FOR_ANYBODY:
        await queries.require_welcome(request.service, request.actor)
    if not isinstance(subject, Said):
        await HANDLERS[type(subject)](request, subject)
    elif command := next((c for c in request.commands if asked in (c.name, *c.aliases)), None):
        await command.handler(request, subject.words)
    else:
        if asked in OWNER_COMMANDS_BY_NAME:  # perhaps from the menu of a former owner
            request.set_menu(request.speaker.language)
        raise Refusal(ChatCause.UNKNOWN_COMMAND)


def _button(tap: Tap) -> buttons.ButtonData | None:
    try:
        return buttons.parse(tap.data)
    except ValueError:
        return None
