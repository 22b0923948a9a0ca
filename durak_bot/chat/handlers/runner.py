"""Running a handler: one transaction, and only then the answer."""

from collections.abc import Awaitable, Callable, Sequence

from telegram import Update

from durak_bot.chat.screens.names import inert, tidy
from durak_bot.service.refusal import NeedsAdmin, Refusal
from durak_bot.service.work import Service

from ..answers import Answers
from ..intake.throttle import Throttle
from .admins import Admins
from .request import Request

Handler = Callable[..., Awaitable[None]]


class Runner:
    def __init__(self, service: Service, answers: Answers, admins: Admins, taps: Throttle) -> None:
        self._service = service
        self._answers = answers
        self._admins = admins
        self._taps = taps

    async def run(self, update: Update, handler: Handler, arguments: Sequence[str]) -> None:
        try:
            request = await self._attempt(update, handler, arguments, is_admin=None)
        except NeedsAdmin:
            # Asked between two transactions, since no network call may run inside one.
            chat, user = update.effective_chat, update.effective_user
            is_admin = bool(chat and user and await self._admins.include(chat.id, user.id))
            request = await self._attempt(update, handler, arguments, is_admin)
        if update.callback_query:
            self._answers.give(update.callback_query.id, request.toast, request.url)
        if request.made_move:
            self._taps.refund(request.sender.id)

    async def _attempt(
        self, update: Update, handler: Handler, arguments: Sequence[str], is_admin: bool | None
    ) -> Request:
        async with self._service.work(update.update_id) as work:
            request = Request(update, work, bool(is_admin))
            try:
                await handler(request, *arguments)
            except Refusal as refusal:
                if isinstance(refusal, NeedsAdmin) and is_admin is None and not request.is_private:
                    raise
                details = dict(refusal.details)
                if isinstance(host := details.get("host"), str):
                    details["host"] = inert(tidy(host)) or "…"
                await request.say(f"no-{refusal.code}", **details)
        return request
