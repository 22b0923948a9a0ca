"""Inline challenges: what typing the bot's name offers, and the message that keeps the score."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.rules import Rules
from durak_bot.screens import endings
from durak_bot.screens.fair_deal import seal_line
from durak_bot.screens.lobby import lacks_opponent, seat_notes
from durak_bot.screens.names import person_name, seat_names
from durak_bot.screens.narration import Narrator
from durak_bot.screens.rule_names import rules_line
from durak_bot.service.actions import Service
from durak_bot.service.seating import challenges
from durak_bot.service.seating.challenges import Challenge
from durak_bot.table.clock import Pace
from durak_bot.table.house_rules import combine
from durak_bot.table.phases import Status
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import DealCards, Rematch
from durak_bot.table.seats import Person, Standing
from durak_bot.table.view import TableView

from ..causes import ChatCause
from ..content import Button, Content, button, keyboard, link, paragraphs, start_url
from ..context import Context
from ..registry import on_tap
from .common import HAND_LINK, SEAT_LINK, invite_to_start
from .shortcuts import parse_shortcuts


class Offer(NamedTuple):
    title: str
    description: str
    content: Content


def opener(words: Words) -> Button:
    return Button(words.plain("challenge-in-a-chat"), opens_inline=True)


def offers(service: Service, words: Words, host: Person, text: str) -> list[Offer]:
    changes = _understood(text)
    rules, pace = combine(Rules(), Pace.NORMAL, changes)
    asked = Challenge(host.id, int(service.clock.to_wall(service.clock()) // 60), True, rules, pace)
    kinds = {
        "custom" if changes else "classic": asked,
        "transfer": None if rules.transfer else asked._replace(rules=replace(rules, transfer=True)),
        "slow": None if "pace" in changes else asked._replace(pace=Pace.DAY),
        "several": asked._replace(is_for_two=False),
    }
    return [
        _offer(service, words, host, kind, challenge)
        for kind, challenge in kinds.items()
        if challenge and not (challenge.is_for_two and rules.teams)
    ]


def scoreboard(
    words: Words, table: TableView, bot: str, last_game: int | None, watch: list[Button]
) -> Content:
    """It does not change from move to move. `last_game` is the one that this is a rematch of."""
    heading = [words.html("challenge-heading"), rules_line(words, table.rules, table.limits)]
    names = seat_names(words, table)
    if table.status == Status.LOBBY:
        return _lobby(words, table, bot, heading)
    if table.game is None:
        text = words.html("lobby-closed", why=table.closure or "stopped")
        return Content(paragraphs(heading, text), keyboard([opener(words)]))
    narrator = Narrator(words, table)
    if table.status == Status.PLAYING:
        playing = words.html("challenge-playing", names=", ".join(names))
        my_cards = link(words.plain("my-cards"), start_url(bot, f"{HAND_LINK}{table.id}"))
        series = endings.series_line(narrator, fewest=1)
        text = paragraphs(heading, playing, series, seal_line(words, table))
        return Content(text, keyboard([my_cards, *watch]))
    played = table.id if table.status == Status.FINISHED else last_game
    rematch = [button(words.plain("rematch"), Rematch(played), "primary")] if played else []
    result = [*endings.verdict(narrator), endings.series_line(narrator, fewest=1)]
    text = paragraphs(heading, result, endings.rematch_line(narrator))
    return Content(text, keyboard(rematch, [opener(words)]))


@on_tap("ch", is_inline=True)
async def accept(ctx: Context, word: str) -> None:
    await _sit_down(ctx, Challenge.read(word, ctx.service.tickets))


@on_tap("sit", is_inline=True)
async def join(ctx: Context) -> None:
    await _sit_down(ctx, None)


async def _sit_down(ctx: Context, challenge: Challenge | None) -> None:
    if ctx.inline_id is None:  # a forwarded copy, which the bot could not keep up to date
        raise Refusal(ChatCause.FORWARDED_CHALLENGE)
    table = await ctx.perform(challenges.accept(ctx.actor, ctx.inline_id, challenge))
    if (seat := ctx.actor.seat_at(table)) and seat.standing == Standing.HELD:
        invite_to_start(ctx, f"{SEAT_LINK}{table.id}")
    else:
        ctx.say("rematch-dealt" if table.game else "joined")


def _understood(text: str) -> dict[str, Any]:
    """A word that is unknown may be half typed, and is left out. Each offer names its rules."""
    parse = partial(parse_shortcuts, unknown=lambda _word: Refusal(ChatCause.UNKNOWN_COMMAND))
    with suppress(Refusal):
        return parse(text)
    known = ""
    for word in text.split():
        with suppress(Refusal):
            parse(f"{known} {word}")
            known += f" {word}"
    return parse(known)


def _offer(service: Service, words: Words, host: Person, kind: str, challenge: Challenge) -> Offer:
    terms = rules_line(words, challenge.rules, service.timing.limits(challenge.pace))
    name = person_name(words, host.name)
    line = words.html("challenge", name=name, two=yes_no(challenge.is_for_two))
    key = button(words.plain("join"), accept(challenge.signed(service.tickets)), "success")
    content = Content(paragraphs([line, terms]), keyboard([key]))
    return Offer(words.plain("challenge-title", kind=kind), terms, content)


def _lobby(words: Words, table: TableView, bot: str, heading: list[str]) -> Content:
    seats = [
        " · ".join(filter(None, (escape(name), seat_notes(words, table, seat))))
        for name, seat in zip(seat_names(words, table), table.seats, strict=True)
    ]
    keys = [button(words.plain("join"), join(), "success")]
    if not table.deals_by_itself:
        keys.append(button(words.plain("deal"), DealCards(table.id, False), "primary"))
    is_held = any(seat.standing == Standing.HELD for seat in table.seats)
    start = (
        [link(words.plain("open-bot"), start_url(bot, f"{SEAT_LINK}{table.id}"))] if is_held else []
    )
    advice = words.html("lobby-advice-challenge") if lacks_opponent(table) else ""
    text = paragraphs(heading, seats, [advice, seal_line(words, table)])
    return Content(text, keyboard(keys, start))
