"""The fallbacks that every kind of message shares."""

from types import SimpleNamespace

import pytest
from telegram.error import BadRequest, TimedOut

from durak_bot.chat.content import Content
from durak_bot.chat.failures import Failure, classify
from durak_bot.chat.sending.budgets import Priority
from durak_bot.chat.sending.line_counter import LineCounter
from durak_bot.chat.sending.message import SyncedMessage

GONE = BadRequest("Message to edit not found")


class Note(SyncedMessage):
    """Message 1 of a chat whose calls raise each of `errors` before they succeed."""

    priority = Priority.BOARD

    def __init__(self, *errors, scene=None):
        api = SimpleNamespace(send=self.api_send, edit=self.api_edit)
        env = SimpleNamespace(api=api, draw=self.draw, line_counter=LineCounter())
        super().__init__(env, chat_id=7, topic_id=None, message_id=1)
        self.content, self.errors = Content("first", scene=scene), list(errors)
        self.calls, self.failure = [], None

    async def draw(self, scene, priority):
        return b"photo"

    async def api_send(self, chat_id, topic_id, content, *, photo, **options):
        return self.answer("send", photo)

    async def api_edit(self, chat_id, message_id, content, photo):
        self.answer("edit", photo)

    def answer(self, method, photo):
        self.calls.append(f"{method} photo" if photo else method)
        if self.errors:
            raise self.errors.pop(0)
        return 2

    def render(self):
        return self.content

    async def call(self):
        try:
            await self.sync(silent=True)
        except BadRequest as error:
            await self.refused(classify(error), error)

    async def failed(self, failure, error):
        self.failure = failure


@pytest.mark.parametrize("errors", [[], [BadRequest("Message is not modified")]])
async def test_content_that_is_shown_already_takes_no_call(errors):
    note = Note(*errors)
    await note.call()
    await note.call()
    assert (note.calls, note.is_up_to_date()) == (["edit"], True)


async def test_a_message_that_is_gone_is_sent_anew():
    note = Note(GONE)
    await note.call()
    await note.call()
    assert (note.calls, note.message_id, note.failure) == (["edit", "send"], 2, None)


async def test_a_message_that_cannot_be_replaced_fails_when_it_is_gone():
    note = Note(GONE)
    note.is_replaceable = False
    await note.call()
    assert (note.message_id, note.failure) == (1, Failure.MESSAGE_GONE)


@pytest.mark.parametrize("reason", ["not enough rights to send photos", "caption is too long"])
async def test_a_refused_picture_falls_back_to_text(reason):
    note = Note(BadRequest(reason), scene="a table")
    await note.call()
    await note.call()
    assert (note.calls, note.failure) == (["edit photo", "edit"], None)


@pytest.mark.parametrize(("is_replaceable", "last_call"), [(True, "send"), (False, "edit")])
async def test_an_edit_that_timed_out_is_repeated_and_the_next_change_is_a_new_message(
    is_replaceable, last_call
):
    note = Note(TimedOut())
    note.is_replaceable = is_replaceable
    with pytest.raises(TimedOut):
        await note.call()
    await note.call()

    note.content = Content("second")
    await note.call()

    assert note.calls == ["edit", "edit", last_call]
