"""Hints, replays, reviews and the record."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from durak_bot.coach import Mistake
from durak_bot.language.words import Words, words_for
from durak_bot.rules import (
    Record,
    RecordedBout,
    view,
)
from durak_bot.screens import coaching, endings
from durak_bot.screens.narration import Narrator
from durak_bot.screens.picture import Scene
from durak_bot.service.actions import Service
from durak_bot.service.coaching import hints, records, reviews
from durak_bot.service.coaching.records import PastGame
from durak_bot.service.coaching.reviews import MakeReview
from durak_bot.service.feed import ReviewMade
from durak_bot.table.practice import mistake_subject
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import (
    AskHint,
    AskReview,
    ShowReplay,
)
from durak_bot.table.view import TableView

from ..content import (
    Button,
    Content,
    Row,
    button,
    fitting_caption,
    keyboard,
    paragraphs,
)
from ..context import Context, Sending
from ..orders import Orders, Reply
from ..registry import (
    on_job,
    on_request,
    on_tap,
)
from . import fair_deal, practice
from .common import close_button


def bout_page(
    words: Words,
    table: TableView,
    bouts: Sequence[RecordedBout],
    number: int,
    unasked: Collection[int],
) -> Content:
    """Bouts count from 1. `unasked` numbers the moves that a clock or the computer made."""
    narrator, bout = Narrator(words, table), bouts[number - 1]
    verdict = endings.verdict(narrator) if number == len(bouts) else []
    heading = words.html("replay-heading", number=number, count=len(bouts))
    text = fitting_caption([heading], [coaching.bout_story(words, table, bout, unasked)], verdict)
    return Content(text, _keys(words, table.id, number, len(bouts)), _scene(narrator, bout), text)


def review(
    words: Words, table: TableView, record: Record, mistakes: list[Mistake], place: int = 1
) -> Content:
    """One mistake a page, from 1."""
    narrator = Narrator(words, table)
    mistake = mistakes[place - 1]
    seen = view(list(record.positions())[mistake.number - 1], narrator.game.seat)
    page = coaching.mistake_lines(narrator, seen, mistakes, place)
    text = paragraphs(page.heading, [page.played, page.better], page.basis)
    steps = [
        button(words.plain(key), show_mistake(table.id, other))
        for key, other in (("back", place - 1), ("next", place + 1))
        if 1 <= other <= len(mistakes)
    ]
    scene = replace(
        narrator.past_scene(seen, "strip"),
        played=coaching.own_cards(mistake.played),
        better=coaching.own_cards(mistake.better),
    )
    again = practice.opener(words, mistake_subject(table.id, place))
    rows = keyboard([again], steps, _ways_on(words, table.id, seen.bout))
    return Content(text, rows, scene, text)


def review_failed(words: Words, table_id: int) -> Content:
    again = button(words.plain("review"), AskReview(table_id))
    close = close_button(words)
    return Content(words.html("review-failed"), keyboard([again, close]))


def no_mistake(words: Words, table: TableView, has_moved: bool) -> Content:
    narrator = Narrator(words, table)
    text = coaching.no_mistake(narrator, has_moved)
    return Content(text, keyboard(_ways_on(words, table.id, 1)), narrator.scene(), text)


@on_request(AskHint)
async def hint(ctx: Context, asked: AskHint) -> None:
    table = (await ctx.submit(asked)).as_playing()

    async def search() -> str:
        found, seen = await hints.search(ctx.service, table, ctx.speaker.id)
        return coaching.hint(ctx.answer_words, seen, found)

    ctx.say_later(search)


@on_request(ShowReplay)
async def open_replay(ctx: Context, asked: ShowReplay) -> None:
    ctx.send(await _bout_page(ctx, asked.table_id, 1))


@on_tap("bout")
async def show_bout(ctx: Context, table_id: int, number: int) -> None:
    ctx.require_dialog()
    ctx.show(await _bout_page(ctx, table_id, number))


@on_request(AskReview)
async def ask_for_review(ctx: Context, asked: AskReview) -> None:
    ctx.require_private()
    job = MakeReview(asked.table_id, ctx.speaker.id, ctx.words.language)
    game, mistakes = await ctx.perform(reviews.ask(job))
    if mistakes is None:
        ctx.say("review-begun")
    else:
        ctx.send(_review_page(ctx.service, ctx.words, game, mistakes))


@on_tap("mistake")
async def show_mistake(ctx: Context, table_id: int, place: int) -> None:
    ctx.require_dialog()
    game = await _past_game(ctx, table_id)
    mistakes = await reviews.kept(ctx.service, ctx.speaker.id, table_id) or []
    if not 1 <= place <= len(mistakes):
        raise Refusal(Cause.STALE)
    ctx.show(_review_page(ctx.service, ctx.words, game, mistakes, place))


@on_job
async def make_review(service: Service, sending: Sending, job: MakeReview) -> None:
    def send(orders: Orders, was_waiting: bool) -> None:
        if was_waiting and job.language:
            orders.reply(job.person_id, Reply.sending(page))

    words = words_for(job.language)
    game = await records.past_game(service, job.table_id, job.person_id)
    if (mistakes := await reviews.search(service, game)) is None:
        page = review_failed(words, job.table_id)
    else:
        page = _review_page(service, words, game, mistakes)
    await sending.order_with(service, reviews.keep(job.person_id, job.table_id, mistakes), send)
    service.notices.tell(ReviewMade(job.person_id, job.table_id))


async def _past_game(ctx: Context, table_id: int) -> PastGame:
    ctx.require_private()
    return await records.past_game(ctx.service, table_id, ctx.speaker.id)


async def _bout_page(ctx: Context, table_id: int, number: int) -> Content:
    game = await _past_game(ctx, table_id)
    bouts = game.record.bouts()
    if not 1 <= number <= len(bouts):
        raise Refusal(Cause.STALE)
    table = ctx.service.view(game.table, game.seat)
    return bout_page(ctx.words, table, bouts, number, game.unasked)


def _review_page(
    service: Service, words: Words, game: PastGame, mistakes: list[Mistake], place: int = 1
) -> Content:
    table = service.view(game.table, game.seat)
    if not mistakes:
        return no_mistake(words, table, game.has_moved)
    return review(words, table, game.record, mistakes, place)


def _scene(narrator: Narrator, bout: RecordedBout) -> Scene:
    seen, hands = coaching.laid_open(bout, narrator.game.seat)
    return replace(narrator.past_scene(seen, "open"), hands=hands)


def _keys(words: Words, table_id: int, number: int, count: int) -> tuple[Row, ...]:
    """The arrows go round, so that they are always there and always lead somewhere."""
    pages = {"⏮": 1, "◀️": (number - 2) % count + 1, "▶️": number % count + 1, "⏭": count}
    return keyboard(
        [button(label, show_bout(table_id, page)) for label, page in pages.items()],
        [
            button(words.plain("review"), AskReview(table_id)),
            fair_deal.opener(words, table_id),
            close_button(words),
        ],
    )


def _ways_on(words: Words, table_id: int, bout: int) -> list[Button]:
    return [
        button(words.plain("replay"), show_bout(table_id, bout)),
        close_button(words),
    ]
