"""House rules, language, personal choices and erasure."""

from durak_bot.language.words import catalogues
from durak_bot.rules import Rules
from durak_bot.service import queries
from durak_bot.service.people import choices, leaving
from durak_bot.service.people.choices import Choices
from durak_bot.service.seating import house_rules, lobbies
from durak_bot.store.chats import Chat
from durak_bot.table.clock import Pace
from durak_bot.table.phases import Lobby
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Person

from .. import buttons
from ..screens import dialogs
from ..screens.house_rules import FINE_PRINT, change_for
from .request import Request


async def show_settings(request: Request, _text: str) -> None:
    if request.is_private:
        _show_personal(request, request.speaker)
    else:
        _show_group(request, *await _rules_here(request))


async def set_rule(request: Request, tap: buttons.SetRule) -> None:
    if (changes := change_for(tap.name, tap.value)) is None:
        raise Refusal(Cause.STALE)
    if tap.table_id != buttons.SETTINGS_MESSAGE:
        await request.perform(house_rules.change_lobby(request.actor, tap.table_id, changes))
        return
    request.require_dialog()
    change = house_rules.change(request.actor, changes)
    await request.perform(change, lambda now: _show_group(request, *now, tap.name in FINE_PRINT))


async def turn_page(request: Request, tap: buttons.TurnPage) -> None:
    def turn(lobby: Lobby) -> None:
        request.orders.present(lobby.id, lambda shown: shown.on_page(tap.page))

    if tap.table_id != buttons.SETTINGS_MESSAGE:
        await request.perform(lobbies.check_place(request.actor, tap.table_id), turn)
        return
    request.require_dialog()
    _show_group(request, *await _rules_here(request), tap.page == "fine")


async def set_language(request: Request, tap: buttons.SetLanguage) -> None:
    def show(_: None) -> None:
        request.chat.language = tap.code
        _show_group(request, rules, pace)
        request.set_menu(tap.code)

    request.require_dialog()
    if tap.code not in catalogues():
        raise Refusal(Cause.STALE)
    if request.is_private:
        await _choose(request, {"language": tap.code})
    else:
        rules, pace = await _rules_here(request)
        await request.perform(house_rules.set_group_language(request.actor, tap.code), show)


async def restrict(request: Request, tap: buttons.Restrict) -> None:
    def show(chat: Chat) -> None:
        request.chat = chat
        _show_group(request, rules, pace)

    request.require_dialog()
    rules, pace = await _rules_here(request)
    await request.perform(house_rules.restrict(request.actor, tap.right, tap.is_on), show)


async def prefer(request: Request, tap: buttons.Prefer) -> None:
    request.require_dialog()
    request.require_private()
    await _choose(
        request, {"pictures": tap.is_on} if tap.name == "pictures" else {"auto_pass": tap.is_on}
    )


async def show_picture(request: Request, tap: buttons.ShowPicture) -> None:
    await request.perform(choices.choose(request.actor, tap.table_id, pictures=tap.is_on))


async def ask_to_forget(request: Request, _text: str) -> None:
    request.require_private()
    request.send(dialogs.confirm_forget(request.words))


async def forget(request: Request, _tap: buttons.Forget) -> None:
    def tell(_: None) -> None:
        request.show(dialogs.forgotten(request.words))
        if request.speaker.language:
            request.set_menu(None)

    request.require_dialog()
    request.require_private()
    await request.perform(leaving.forget(request.actor), tell)


async def _rules_here(request: Request) -> tuple[Rules, Pace]:
    source = await queries.lobby_here(request.service, request.actor) or request.chat
    return source.rules, source.pace


async def _choose(request: Request, chosen: Choices) -> None:
    def show(person: Person) -> None:
        _show_personal(request, person)
        if "language" in chosen:
            request.set_menu(person.language)

    await request.perform(choices.choose(request.actor, **chosen), show)


def _show_personal(request: Request, person: Person) -> None:
    request.speaker = person
    request.show(dialogs.personal_settings(request.words, person.pictures, person.auto_pass))


def _show_group(request: Request, rules: Rules, pace: Pace, fine_print: bool = False) -> None:
    words, chat, limits = request.words, request.chat, request.service.timing.limits(pace)
    request.show(
        dialogs.group_fine_print(words, rules, limits)
        if fine_print
        else dialogs.group_settings(words, rules, limits, chat.admins_open, chat.admins_change)
    )
