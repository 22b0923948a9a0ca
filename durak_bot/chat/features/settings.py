"""/settings, for a group and for a person, and the panel of house rules that a lobby shares."""

from collections.abc import Sequence
from typing import Literal, cast, get_args

from durak_bot.language.words import Words, catalogues, yes_no
from durak_bot.rules import RULE_CHOICES, Rules
from durak_bot.screens.rule_names import explained, label, pace_explained
from durak_bot.service import queries
from durak_bot.service.people import choices
from durak_bot.service.people.choices import Choices
from durak_bot.service.seating import house_rules
from durak_bot.service.seating.house_rules import Right
from durak_bot.table.clock import Pace, TimeLimits
from durak_bot.table.house_rules import CHOICES, CLASSIC, change_for, word_for
from durak_bot.table.lobby import require_place
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import SetRule
from durak_bot.table.seats import Person

from ..content import Button, Content, button, fitted, in_rows, keyboard, paragraphs
from ..context import Context
from ..presentation import LobbyPage
from ..registry import Listed, on_command, on_request, on_tap
from .common import close_button

SETTINGS_MESSAGE = 0  # in place of a table's id
Preference = Literal["pictures", "four_colours", "by_suit", "auto_pass", "may_be_asked"]
CHOSEN_MARK = "● "
FINE_PRINT = ("show_trump", "throw_in", "first_bout_five", "redeal", "fool_defends", "draws")


def panel(
    words: Words, rules: Rules, limits: TimeLimits | None, table_id: int, fine_print: bool
) -> tuple[list[str], list[Sequence[Button]]]:
    """A line for each rule of one page, and rows of buttons. Without `limits` there is no pace.

    A button names the value that it sets, so a repeat is harmless.
    """

    def setter(name: str, shown: object, sets: object, is_marked: bool) -> Button:
        text = (CHOSEN_MARK if is_marked else "") + label(words, name, shown)
        return button(text, SetRule(table_id, name, word_for(sets)))

    def switch(name: str, value: object) -> Button:
        # A slow game is asked for each time, and is no setting.
        is_default = table_id == SETTINGS_MESSAGE
        values = [v for v in CHOICES[name] if not (is_default and name == "pace" and v.is_long)]
        return setter(
            name, value, values[(values.index(value) + 1) % len(values)], value != values[0]
        )

    names = FINE_PRINT if fine_print else [name for name in RULE_CHOICES if name not in FINE_PRINT]
    if limits and limits.pace.is_long:
        names = [name for name in names if name != "throw_in"]  # the pace settles that
    current = {name: getattr(rules, name) for name in names}
    lines = [words.html("rules-panel"), *(explained(words, *rule) for rule in current.items())]
    if fine_print:
        return lines, in_rows([switch(*rule) for rule in current.items()], 2)
    if limits:
        lines.append(pace_explained(words, limits))
        current["pace"] = limits.pace
    # Each deck has a button: going round them would stick at one that is too small for the table.
    deck = current.pop("deck_size")
    decks = [setter("deck_size", size, size, size == deck) for size in sorted(CHOICES["deck_size"])]
    mark = "" if rules.differences().keys().isdisjoint(FINE_PRINT) else CHOSEN_MARK
    tools = [
        button(words.plain("back-to-classic"), SetRule(table_id, CLASSIC, "yes")),
        button(mark + words.plain("fine-print"), turn_page(table_id, "fine")),
    ]
    return lines, [decks, *in_rows([switch(*rule) for rule in current.items()], 2), tools]


def group_settings(
    words: Words, rules: Rules, limits: TimeLimits, admins_open: bool, admins_change: bool
) -> Content:
    lines, switches = panel(words, rules, limits, SETTINGS_MESSAGE, fine_print=False)
    text = paragraphs(words.html("settings-heading"), lines, words.html("settings-group"))
    opening = words.plain("restrict-open", on=yes_no(admins_open))
    changing = words.plain("restrict-change", on=yes_no(admins_change))
    locks = [
        [button(opening, restrict("open", not admins_open))],
        [button(changing, restrict("change", not admins_change))],
    ]
    return Content(text, keyboard(*switches, *_languages(words), *locks, [close_button(words)]))


def group_fine_print(words: Words, rules: Rules, limits: TimeLimits) -> Content:
    lines, switches = panel(words, rules, limits, SETTINGS_MESSAGE, fine_print=True)
    back = button(words.plain("back"), turn_page(SETTINGS_MESSAGE, "rules"))
    return Content(paragraphs(words.html("settings-heading"), lines), keyboard(*switches, [back]))


def personal_settings(words: Words, person: Person) -> Content:
    def switch(name: Preference) -> list[Button]:
        is_on = getattr(person, name)
        label = words.plain(f"prefer-{name.replace('_', '-')}", on=yes_no(is_on))
        return [button(label, prefer(name, not is_on))]

    switches = map(switch, get_args(Preference))
    rows = keyboard(*_languages(words), *switches, [close_button(words)])
    return Content(words.html("settings-personal"), rows)


@on_command("settings", Listed.EVERYWHERE)
async def show_settings(ctx: Context, _text: str) -> None:
    if ctx.is_private:
        _show_personal(ctx, ctx.speaker)
    else:
        _show_group(ctx, *await _rules_here(ctx))


@on_request(SetRule, closes=True)
async def set_rule(ctx: Context, asked: SetRule) -> None:
    if asked.table_id != SETTINGS_MESSAGE:
        if (await ctx.submit(asked)).venue:
            ctx.close_panel("settings")
        return
    ctx.require_dialog()
    change = house_rules.change(ctx.actor, ctx.venue, change_for(asked.name, asked.value))
    _show_group(ctx, *await ctx.perform(change), asked.name in FINE_PRINT)


@on_tap("page")
async def turn_page(ctx: Context, table_id: int, page: LobbyPage) -> None:
    if table_id == SETTINGS_MESSAGE:
        ctx.require_dialog()
        _show_group(ctx, *await _rules_here(ctx), page == "fine")
    else:
        require_place((await ctx.table(table_id)).as_lobby(), ctx.actor)
        ctx.orders.present(table_id, lambda shown: shown.on_page(page))


@on_tap("restrict")
async def restrict(ctx: Context, right: Right, is_on: bool) -> None:
    ctx.require_dialog()
    rules, pace = await _rules_here(ctx)
    ctx.chat = await ctx.perform(house_rules.restrict(ctx.actor, ctx.require_group(), right, is_on))
    _show_group(ctx, rules, pace)


@on_tap("language")
async def set_language(ctx: Context, code: str) -> None:
    ctx.require_dialog()
    if code not in catalogues():
        raise Refusal(Cause.STALE)
    if ctx.venue is None:
        _show_personal(ctx, await ctx.perform(choices.choose(ctx.actor, language=code)))
    else:
        rules, pace = await _rules_here(ctx)
        await ctx.perform(house_rules.set_group_language(ctx.actor, ctx.venue, code))
        ctx.chat.language = code
        _show_group(ctx, rules, pace)
    ctx.set_menu(code)


@on_tap("prefer")
async def prefer(ctx: Context, name: Preference, is_on: bool) -> None:
    ctx.require_dialog()
    ctx.require_private()
    chosen = cast(Choices, {name: is_on})
    _show_personal(ctx, await ctx.perform(choices.choose(ctx.actor, **chosen)))


def _languages(current: Words) -> list[Sequence[Button]]:
    keys = []
    for code, words in catalogues().items():
        mark = CHOSEN_MARK if words is current else ""
        keys.append(button(mark + words.plain("language"), set_language(code)))
    return fitted(keys, 3)


async def _rules_here(ctx: Context) -> tuple[Rules, Pace]:
    tables = await queries.tables_here(ctx.service, ctx.venue, ctx.speaker.id)
    source = queries.waiting(tables, ctx.venue, ctx.speaker.id) or ctx.chat
    return source.rules, source.pace


def _show_group(ctx: Context, rules: Rules, pace: Pace, fine_print: bool = False) -> None:
    words, chat, limits = ctx.words, ctx.chat, ctx.service.timing.limits(pace)
    ctx.show(
        group_fine_print(words, rules, limits)
        if fine_print
        else group_settings(words, rules, limits, chat.admins_open, chat.admins_change),
        "settings",
    )


def _show_personal(ctx: Context, person: Person) -> None:
    ctx.speaker = person
    ctx.show(personal_settings(ctx.words, person), "settings")
