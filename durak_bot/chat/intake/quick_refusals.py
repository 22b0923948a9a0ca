"""Refusals that need no database."""

from durak_bot.language.words import words_for

from ..answers import Answers
from ..causes import ChatWhy
from ..sending.election import SenderElection
from ..sending.orders import Reply
from .incoming import Incoming, Said, Tap
from .throttle import Throttle

SECONDS_BETWEEN_MESSAGES = 30


class QuickRefusals:
    def __init__(self, answers: Answers, election: SenderElection) -> None:
        self._answers = answers
        self._election = election
        self._per_chat = Throttle(1 / SECONDS_BETWEEN_MESSAGES, burst=1)

    def make(self, update: Incoming, why: ChatWhy) -> bool:
        """Whether the sender is told, and so will not expect the update to be handled."""
        words = words_for(update.sender_language)
        if isinstance(update, Tap):
            self._answers.give(update.query_id, words.plain(why.text_key))
            return True
        if not isinstance(update, Said) or not self._per_chat.allows(update.chat_id):
            return False
        reply = Reply("send", words.html(why.text_key), topic_id=update.topic_id)
        return self._election.send_unsaved(update.chat_id, reply)
