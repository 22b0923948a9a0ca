"""Short refusals that need no database."""

from collections.abc import Mapping
from typing import Any

from durak_bot.language.words import words_for

from ..answers import Answers
from ..sending.duty import SendingDuty
from ..sending.letters import Note
from .throttle import Throttle

SECONDS_BETWEEN_MESSAGES = 30


class Apologies:
    def __init__(self, answers: Answers, duty: SendingDuty) -> None:
        self._answers = answers
        self._duty = duty
        self._per_chat = Throttle(1 / SECONDS_BETWEEN_MESSAGES, burst=1)

    def make(self, update: Mapping[str, Any], code: str) -> bool:
        """Whether the sender is told, and so will not expect the update to be handled."""
        body = update.get("callback_query") or update.get("message") or {}
        words = words_for(body.get("from", {}).get("language_code"))
        if "callback_query" in update:
            self._answers.give(body["id"], words.plain(f"no-{code}"))
            return True
        if "text" not in body or not self._per_chat.allows(body["chat"]["id"]):
            return False
        note = Note("send", words.html(f"no-{code}"), topic_id=body.get("message_thread_id"))
        return self._duty.send_unsaved(body["chat"]["id"], note)
