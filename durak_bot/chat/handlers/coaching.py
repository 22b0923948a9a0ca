"""Hints, replays, reviews and the record."""

import json
from dataclasses import dataclass
from functools import partial

from durak_bot.coach import Mistake
from durak_bot.language.words import Words, words_for
from durak_bot.screens import coaching
from durak_bot.service.actions import Service
from durak_bot.service.coaching import hints, records, reviews
from durak_bot.service.coaching.records import PastGame
from durak_bot.service.scheduling import Job
from durak_bot.table.phases import Playing
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Seat

from .. import buttons
from ..content import Content
from ..orders import Orders, Reply
from ..screens import advice, replay
from ..sending.election import SenderElection
from .request import Request


async def hint(request: Request, tap: buttons.AskHint) -> None:
    async def search(table: Playing, seat: Seat) -> str:
        service = request.service
        found = await hints.search(service, table, seat)
        return coaching.hint(request.answer_words, service.view(table, seat), found)

    ask = hints.ask(request.actor, tap.table_id)
    await request.perform(ask, lambda asked: request.say_later(partial(search, *asked)))


async def open_replay(request: Request, tap: buttons.OpenReplay) -> None:
    request.send(await _bout_page(request, tap.table_id, 1))


async def show_bout(request: Request, tap: buttons.ShowBout) -> None:
    request.require_dialog()
    request.show(await _bout_page(request, tap.table_id, tap.number))


async def send_record(request: Request, tap: buttons.SendRecord) -> None:
    record = (await _past_game(request, tap.table_id)).record
    document = f"durak-{tap.table_id}.json", json.dumps(record.to_json()) + "\n"
    request.send(Content(request.words.html("record-caption")), document)


async def review(request: Request, tap: buttons.AskReview) -> None:
    def show(asked: tuple[PastGame, list[Mistake] | None]) -> None:
        game, mistakes = asked
        if mistakes is None:
            request.say("review-begun")
        else:
            request.send(_review_page(request.service, request.words, game, mistakes))

    request.require_private()
    job = SendReview(tap.table_id, request.speaker.id, request.words.language)
    await request.perform(reviews.ask(request.actor, tap.table_id, job), show)


async def show_mistake(request: Request, tap: buttons.ShowMistake) -> None:
    request.require_dialog()
    game = await _past_game(request, tap.table_id)
    mistakes = await reviews.kept(request.service, request.speaker.id, tap.table_id)
    if not 1 <= tap.place <= len(mistakes):
        raise Refusal(Cause.STALE)
    request.show(_review_page(request.service, request.words, game, mistakes, tap.place))


@dataclass(frozen=True)
class SendReview(Job):
    kind = "send-review"

    table_id: int
    person_id: int
    language: str


async def send_review(service: Service, election: SenderElection, job: SendReview) -> None:
    def send(orders: Orders, was_waiting: bool) -> None:
        if was_waiting:
            orders.reply(job.person_id, Reply.sending(page))

    words = words_for(job.language)
    game = await records.past_game(service, job.table_id, job.person_id)
    if (mistakes := await reviews.search(service, game)) is None:
        page = advice.review_failed(words, job.table_id)
    else:
        page = _review_page(service, words, game, mistakes)
    await election.order_with(service, reviews.keep(job.person_id, job.table_id, mistakes), send)


async def _past_game(request: Request, table_id: int) -> PastGame:
    request.require_private()
    return await records.past_game(request.service, table_id, request.speaker.id)


async def _bout_page(request: Request, table_id: int, number: int) -> Content:
    game = await _past_game(request, table_id)
    bouts = game.record.bouts()
    if not 1 <= number <= len(bouts):
        raise Refusal(Cause.STALE)
    table = request.service.view(game.table, game.seat)
    return replay.bout_page(request.words, table, bouts, number, game.unasked)


def _review_page(
    service: Service, words: Words, game: PastGame, mistakes: list[Mistake], place: int = 1
) -> Content:
    table = service.view(game.table, game.seat)
    if not mistakes:
        return advice.no_mistake(words, table, game.has_moved)
    return advice.review(words, table, game.record, mistakes, place)
