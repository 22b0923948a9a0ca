"""House rules, language, personal choices and erasure."""

from dataclasses import replace
from typing import Any

from durak_bot.chat.screens import dialogs
from durak_bot.chat.screens.content import Content
from durak_bot.chat.screens.house_rules import change_for
from durak_bot.language.words import catalogues
from durak_bot.service import flow, house_rules, lobby, persons, play
from durak_bot.service.refusal import Refusal
from durak_bot.tableview import Pace

from .request import Request


async def show_settings(request: Request, _text: str = "") -> None:
    if request.is_private:
        person = request.speaker or await request.person()
        content = dialogs.personal_settings(request.words, person.pictures, person.auto_pass)
    else:
        source = (
            await lobby.waiting(request.work, request.chat.id, request.topic_id) or request.chat
        )
        limits = request.work.timing.limits(Pace(source.pace))
        content = dialogs.group_settings(request.words, source.rules, limits)
    await request.show(content)


async def set_rule(request: Request, table_id: str, name: str, value: str) -> None:
    if (changes := change_for(name, value)) is None:
        raise Refusal("stale")
    in_settings, topic_id = table_id == "0", request.topic_id
    if in_settings:
        request.require_dialog()
    else:
        table = await request.table(table_id)
        lobby.require_lobby(table)
        if table.chat_id != request.chat.id:
            raise Refusal("stale")
        topic_id = table.topic_id
    await house_rules.change(request.work, request.chat, topic_id, await request.actor(), changes)
    if in_settings:
        await show_settings(request)


async def set_language(request: Request, language: str) -> None:
    request.require_dialog()
    if language not in catalogues():
        raise Refusal("stale")
    if request.is_private:
        await _choose(request, language=language)
    else:
        await house_rules.set_language(request.work, request.chat, language)
    await show_settings(request)


async def prefer(request: Request, name: str, is_on: str) -> None:
    request.require_dialog()
    _require_private(request)
    await _choose(request, **{name: is_on == "1"})
    await show_settings(request)


async def toggle_picture(request: Request, table_id: str, is_on: str) -> None:
    tap = await play.begin_tap(request.work, int(table_id), request.sender)
    await flow.advance(request.work, tap.table)
    await _choose(request, pictures=is_on == "1")


async def ask_to_forget(request: Request, _text: str) -> None:
    _require_private(request)
    await request.send(dialogs.confirm_forget(request.words))


async def forget(request: Request) -> None:
    request.require_dialog()
    _require_private(request)
    await persons.forget(request.work, request.sender.id)
    await request.show(Content(request.words.html("forgotten")))


async def _choose(request: Request, **choices: Any) -> None:
    request.speaker = replace(await request.person(), **choices)
    await persons.update(request.work, request.speaker)


def _require_private(request: Request) -> None:
    if not request.is_private:
        raise Refusal("private-only")
