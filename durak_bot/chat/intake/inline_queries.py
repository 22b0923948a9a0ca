"""Answering what is typed after the bot's name."""

import logging
from contextlib import suppress

from telegram.error import TelegramError

from durak_bot.language.words import words_for
from durak_bot.service import queries
from durak_bot.service.actions import Service
from durak_bot.service.rate_limit import RateLimit
from durak_bot.store import StoreUnavailable
from durak_bot.table.refusals import Refusal

from ..answers import Answers
from ..api import Api
from ..features import challenges
from ..incoming import Query

log = logging.getLogger(__name__)

# One can come with every keystroke.
PER_SECOND, BURST = 5, 40


class InlineQueries:
    def __init__(self, api: Api, service: Service, answers: Answers) -> None:
        self._api, self._service, self._answers = api, service, answers
        self._limit = RateLimit(PER_SECOND, BURST)

    def take(self, query: Query) -> None:
        if self._limit.allows(query.sender_id):
            self._answers.start(lambda: self._answer(query))

    async def _answer(self, query: Query) -> None:
        """Whoever is kept out is offered nothing."""
        service, offers = self._service, []
        with suppress(Refusal, StoreUnavailable):
            await queries.require_welcome(service, query.sender_id, None)
            person, _ = await queries.surroundings(service, query.sender, query.sender_id)
            offers = challenges.offers(service, words_for(person.speaks), person, query.text)
        try:
            await self._api.answer_query(query.query_id, offers)
        except TelegramError as error:
            log.debug("An inline query's answer failed: %s", error)
