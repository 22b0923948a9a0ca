"""Refusals that need no database."""

from durak_bot.language.words import words_for
from durak_bot.service.rate_limit import RateLimit

from ..answers import Answers
from ..causes import ChatCause
from ..incoming import Incoming, Said, Tap
from ..orders import Reply
from ..sending.election import SenderElection

SECONDS_BETWEEN_MESSAGES = 30


class QuickRefusals:
    def __init__(self, answers: Answers, election: SenderElection) -> None:
        self._answers = answers
        self._election = election
        self._per_chat = RateLimit(1 / SECONDS_BETWEEN_MESSAGES, burst=1)

    def can_tell(self, update: Incoming) -> bool:
        return isinstance(update, Tap) or (isinstance(update, Said) and bool(self._election.sender))

    def make(self, update: Incoming, why: ChatCause | None) -> None:
        """Without a cause, a tap is answered with nothing to read."""
        words = words_for(update.sender_language)
        if isinstance(update, Tap):
            self._answers.give(update.query_id, why and words.plain(why.text_key))
        elif why and isinstance(update, Said) and self._per_chat.allows(update.chat_id):
            reply = Reply("send", words.html(why.text_key), topic_id=update.topic_id)
            self._election.send_unsaved(update.chat_id, reply)
