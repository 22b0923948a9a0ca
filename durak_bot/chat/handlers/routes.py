"""Which handler gets which update."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from telegram import Update
from telegram.ext import (
    BaseHandler,
    CallbackQueryHandler,
    ChatMemberHandler,
    CommandHandler,
    ContextTypes,
    MessageHandler,
    TypeHandler,
    filters,
)

from durak_bot.chat.screens.content import Verb
from durak_bot.computer import LEVELS
from durak_bot.service.refusal import Refusal

from . import hand, membership, reading, running, seating, settings
from .request import Request
from .runner import Handler, Runner

Context = ContextTypes.DEFAULT_TYPE

COMMANDS: dict[str, Handler] = {
    **dict.fromkeys(("durak", "new", "newgame"), seating.durak),
    **dict.fromkeys(("deal", "begin"), seating.deal_command),
    "join": seating.join_command,
    "table": partial(running.table_command, dialog="show"),
    **{
        name: partial(running.table_command, dialog=name)
        for name in ("hand", "leave", "stop", "kick")
    },
    "settings": settings.show_settings,
    "forgetme": settings.ask_to_forget,
    "start": reading.start,
    "help": reading.show_help,
    "rules": reading.show_rules,
    "privacy": reading.show_privacy,
    "stats": reading.show_stats,
    "top": reading.show_top,
}

_NUMBER, _FLAG, _WORD, _CARDS = "[0-9]{1,15}", "[01]", "[a-z0-9_-]+", "[A-Za-z0-9 ]+"

# Each verb's handler, and the form of its details. These need only the table.
_HAND_TAPS: dict[Verb, tuple[Handler, *tuple[str, ...]]] = {
    Verb.MOVE: (hand.move, _NUMBER, _NUMBER, _NUMBER, _CARDS),
    Verb.CHOOSE: (hand.choose, _NUMBER, _NUMBER, _CARDS),
    Verb.WHY: (hand.explain, _NUMBER, _NUMBER, _CARDS),
    Verb.CANCEL: (hand.cancel, _NUMBER),
    Verb.INERT: (hand.inert, _NUMBER),
    Verb.BACK: (hand.come_back, _NUMBER),
}
_CHAT_TAPS: dict[Verb, tuple[Handler, *tuple[str, ...]]] = {
    Verb.NEW: (seating.durak,),
    Verb.JOIN: (seating.join, _NUMBER),
    Verb.COMPUTER: (seating.add_computer, _NUMBER),
    Verb.LEVEL: (seating.set_level, _NUMBER, _NUMBER, "|".join(LEVELS)),
    Verb.UNSEAT: (seating.remove_computer, _NUMBER, _NUMBER),
    Verb.SWAP: (seating.swap, _NUMBER, _NUMBER, _NUMBER),
    Verb.PAGE: (seating.turn_page, _NUMBER, "seats|rules|order"),
    Verb.DEAL: (seating.deal, _NUMBER, _FLAG),
    Verb.REMATCH: (seating.rematch, _NUMBER),
    Verb.LEAVE: (running.leave, _NUMBER),
    Verb.MENU: (running.open_menu, _NUMBER),
    Verb.PICK: (running.pick, _NUMBER, "show|hand|leave|stop|kick"),
    Verb.KICK: (running.kick, _NUMBER, _NUMBER),
    Verb.STOP: (running.stop, _NUMBER),
    Verb.KEEP: (running.keep_playing, _NUMBER),
    Verb.DISMISS: (running.dismiss,),
    Verb.RECORD: (running.send_record, _NUMBER),
    Verb.RULE: (settings.set_rule, _NUMBER, _WORD, _WORD),
    Verb.LANGUAGE: (settings.set_language, _WORD),
    Verb.PREFER: (settings.prefer, "pictures|auto_pass", _FLAG),
    Verb.PICTURE: (settings.toggle_picture, _NUMBER, _FLAG),
    Verb.FORGET: (settings.forget,),
}


def routes(runner: Runner) -> list[BaseHandler[Update, Context, None]]:
    def run(handler: Handler) -> Callable[[Update, Context], Coroutine[Any, Any, None]]:
        return lambda update, context: runner.run(update, handler, _arguments(context))

    status = filters.StatusUpdate
    return [
        *(CallbackQueryHandler(run(t[0]), _pattern(v, t[1:])) for v, t in _HAND_TAPS.items()),
        *(
            CallbackQueryHandler(run(_in_chat(t[0])), _pattern(v, t[1:]))
            for v, t in _CHAT_TAPS.items()
        ),
        CallbackQueryHandler(run(_garbled)),
        *(CommandHandler(name, run(_in_chat(handler))) for name, handler in COMMANDS.items()),
        MessageHandler(status.MIGRATE, run(membership.upgraded)),
        MessageHandler(status.LEFT_CHAT_MEMBER, run(_in_chat(membership.member_left))),
        MessageHandler(status.NEW_CHAT_MEMBERS, run(_in_chat(membership.greet))),
        MessageHandler(filters.TEXT, run(_in_chat(reading.hint))),
        ChatMemberHandler(run(membership.bot_status_changed)),
        # Whatever is in the inbox must be marked handled.
        TypeHandler(Update, run(_ignore)),
    ]


def _pattern(verb: Verb, forms: Sequence[str]) -> re.Pattern[str]:
    return re.compile(verb + "".join(f":({form})" for form in forms) + r"\Z")


def _arguments(context: Context) -> Sequence[str]:
    if context.args is not None:
        return [" ".join(context.args)]
    return context.match.groups() if context.match else ()


def _in_chat(handler: Handler) -> Callable[..., Awaitable[None]]:
    async def entered(request: Request, *arguments: str) -> None:
        await request.enter()
        await handler(request, *arguments)

    return entered


async def _garbled(request: Request) -> None:
    raise Refusal("stale")


async def _ignore(request: Request) -> None:
    pass
