"""Running an update's handler, and answering only once its action is committed."""

from durak_bot.service import visits
from durak_bot.service.actions import Service
from durak_bot.service.rate_limit import RateLimit
from durak_bot.table.refusals import AdminUnknown, Refusal

from ..answers import Answers
from ..api import Api
from ..intake.incoming import Incoming, Tap
from ..sending.election import SenderElection
from . import routes
from .admins import Admins
from .request import Request


class Runner:
    def __init__(
        self,
        api: Api,
        service: Service,
        answers: Answers,
        election: SenderElection,
        taps: RateLimit,
    ) -> None:
        self._api = api
        self._service = service
        self._answers = answers
        self._election = election
        self._taps = taps
        self._admins = Admins(api)

    async def run(self, update: Incoming) -> None:
        if update.is_private:
            self._service.presence.note_use_of_chat(update.sender_id)
        try:
            request = await self._attempt(update, is_admin=None)
        except AdminUnknown:
            # Asked only when it matters, and between transactions: it is a call to Telegram.
            is_admin = await self._admins.include(update.chat_id, update.sender_id)
            request = await self._attempt(update, is_admin)
        if request.stored_orders:
            self._election.pass_on(request.stored_orders)
        if isinstance(update, Tap) and request.late_answer:
            self._answers.give_when_found(update.query_id, update.sender_id, request.late_answer)
        elif isinstance(update, Tap):
            self._answers.give(update.query_id, request.toast, request.url)
        if request.made_move:
            self._taps.refund(update.sender_id)

    async def _attempt(self, update: Incoming, is_admin: bool | None) -> Request:
        commands = routes.commands_for(self._service, update.chat_id)
        request = Request(update, self._service, self._api, commands, is_admin)
        try:
            await routes.handle(request)
        except Refusal as refusal:
            request.refuse(refusal)
        if request.stored_orders is None:
            await request.perform(visits.look_in(request.actor))
        return request
