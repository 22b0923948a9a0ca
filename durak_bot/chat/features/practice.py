"""/puzzle, and trying a mistake again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from durak_bot.coach import Puzzle, puzzle
from durak_bot.language.words import Words, escape, words_for, yes_no
from durak_bot.rules import Move, MoveKind, View
from durak_bot.screens.names import inert, told_apart
from durak_bot.screens.practice import Tutor, hands, puzzle_scene, puzzle_title
from durak_bot.service.actions import Service
from durak_bot.service.coaching import practice, puzzles
from durak_bot.service.coaching.puzzles import NameSolvers
from durak_bot.store.puzzles import panel_name
from durak_bot.table.practice import TODAY, Practice, Way, puzzle_subject
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.venue import Venue

from ..content import Button, Content, button, fitted, in_rows, keyboard, paragraphs, start_url
from ..context import Context, Sending
from ..orders import Orders, Reply
from ..registry import Listed, on_command, on_job, on_link, on_tap
from .common import close_button

PUZZLE_LINK = "puzzle"
MOST_MOVE_KEYS = 80
MOST_NAMES = 30


def page(words: Words, shown: Practice) -> Content:
    """The cards are in the text too, for whoever cannot see the picture."""
    tutor, attempt = Tutor(words, shown), shown.attempt
    seen = attempt.seen
    held = hands(attempt.games[-1]) if tutor.is_open else [()] * seen.players
    cards = [
        f"{inert(name)}: {words.cards(seen.hand if seat == seen.seat else held[seat])}"
        for seat, name in enumerate(tutor.names)
        if held[seat] or (seat == seen.seat and seen.hand)
    ]
    table = ", ".join("←".join(words.card(card) for card in pair if card) for pair in seen.table)
    position = [
        words.html("practice-trump", suit=seen.trump),
        *map(escape, cards),
        words.html("on-the-table", cards=table) if table else "",
    ]
    text = paragraphs([tutor.title(), *position], [tutor.verdict(), tutor.story(), tutor.prompt()])
    others = [*(_key(words, way) for way in shown.ways), close_button(words)]
    rows = keyboard(*fitted(_move_keys(words, shown), 4), *in_rows(others, 2))
    return Content(text, rows, tutor.scene(), text)


def post(words: Words, today: Puzzle, names: Sequence[str]) -> Content:
    """For a group. It is solved in private, so that nobody's try spoils it."""
    listed = ", ".join(map(inert, told_apart(words, names[:MOST_NAMES])))
    more = max(0, len(names) - MOST_NAMES)
    solved = words.html("puzzle-solvers", names=listed, count=more) if names else ""
    text = paragraphs([puzzle_title(words, today), words.html("puzzle-post")], solved)
    solve = button(words.plain("puzzle-solve"), take_part(today.number), "primary")
    return Content(text, keyboard([solve]), puzzle_scene(words, today), text)


def opener(words: Words, subject: str = TODAY) -> Button:
    return button(words.plain("puzzle" if subject == TODAY else "try-again"), begin(subject))


@on_command("puzzle", Listed.EVERYWHERE)
async def puzzle_command(ctx: Context, text: str) -> None:
    today = puzzles.today(ctx.service.clock)
    if venue := ctx.venue:
        _, names = await ctx.perform(puzzles.solvers(venue, today))
        ctx.send(post(ctx.words, puzzle(today), names), panel=panel_name(today))
        return
    if (typed := re.fullmatch(r"(?:[#№]\s*)?(\d{1,9})|", text.strip())) is None:
        raise Refusal(Cause.NO_PUZZLE, last=str(today))
    await _send(ctx, puzzle_subject(int(typed[1] or today)))


@on_link(f"{PUZZLE_LINK}([0-9]{{1,9}})")
async def follow_link(ctx: Context, number: str) -> None:
    await _send(ctx, puzzle_subject(int(number)))


@on_tap("daily")
async def take_part(ctx: Context, number: int) -> None:
    ctx.require_dialog()
    if number in puzzles.in_groups(ctx.service.clock):
        await ctx.perform(puzzles.take_part(ctx.actor, ctx.require_group(), number))
    ctx.url = start_url(ctx.bot, f"{PUZZLE_LINK}{number}")


@on_tap("practise")
async def begin(ctx: Context, subject: str) -> None:
    ctx.require_private()
    await _send(ctx, subject)


@on_tap("attempt")
async def go_to(ctx: Context, subject: str, attempt: str) -> None:
    ctx.require_private()
    ctx.require_dialog()
    ctx.show(page(ctx.words, await practice.find(ctx.service, ctx.speaker, subject, attempt)))


@on_tap("try")
async def play(ctx: Context, subject: str, attempt: str, place: int) -> None:
    """`place` is the move's among the legal ones, from 1. With 0 the coach shows the right one."""
    ctx.require_private()
    before = await practice.find(ctx.service, ctx.speaker, subject, attempt)
    if place > len(before.attempt.legal):
        raise Refusal(Cause.STALE)
    move = before.attempt.legal[place - 1] if place else None

    async def answer() -> Content:
        return page(ctx.words, await practice.play(ctx.service, ctx.actor, before, move))

    ctx.show_later(answer)


@on_job
async def name_solvers(service: Service, sending: Sending, job: NameSolvers) -> None:
    def edit(orders: Orders, found: tuple[str | None, list[str]]) -> None:
        language, names = found
        content = post(words_for(language), puzzle(job.number), names)
        orders.reply(
            job.group_id, replace(Reply.editing(content, None), panel=panel_name(job.number))
        )

    await sending.order_with(service, puzzles.solvers(Venue(job.group_id), job.number), edit)


async def _send(ctx: Context, subject: str) -> None:
    ctx.send(page(ctx.words, await practice.find(ctx.service, ctx.speaker, subject)))


def _move_keys(words: Words, shown: Practice) -> list[Button]:
    """A huge hand has more sets than a keyboard has room for. The advice is always among them."""
    attempt, mistake = shown.attempt, shown.attempt.exercise.mistake
    seen, advice = attempt.seen, mistake and mistake.better
    offered = sorted(attempt.legal, key=lambda m: 0 if m == advice else len(m.played))
    kept = set(offered[:MOST_MOVE_KEYS])
    order = {card: place for place, card in enumerate(seen.hand)}
    places = sorted(
        (place for place, move in enumerate(attempt.legal) if move in kept),
        key=lambda i: (len(cards := attempt.legal[i].played) or 9, [order[c] for c in cards]),
    )
    return [
        button(_label(words, seen, attempt.legal[i]), play(shown.subject, str(attempt), i + 1))
        for i in places
    ]


def _label(words: Words, seen: View, move: Move) -> str:
    match move.kind:
        case MoveKind.TAKE:
            return words.plain("take", count=len(seen.table_cards))
        case MoveKind.PASS:
            return words.plain("pass", taking=yes_no(seen.taking))
        case MoveKind.TRANSFER | MoveKind.SHOW:
            return words.plain(f"choice-{move.kind}", cards=words.cards(move.cards))
        case MoveKind.BEAT if len(seen.unbeaten) > 1:
            return "←".join(map(words.card, move.cards))
    return words.cards(move.played)


def _key(words: Words, way: Way) -> Button:
    name, subject, attempt = way
    data = play(subject, attempt, 0) if name == "show-me" else go_to(subject, attempt)
    return button(words.plain(name), data, "primary" if name == "try-again" else None)
