"""Finding an update's handler, running it, and answering only once its action is committed."""

from contextlib import AsyncExitStack
from functools import partial

from durak_bot.service import queries, requests
from durak_bot.service.actions import Service
from durak_bot.service.rate_limit import RateLimit
from durak_bot.service.scheduling import Runners
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor, Membership, MembershipUnknown, Via

from . import registry
from .answers import Answers
from .causes import ChatCause
from .context import Context, Setup
from .incoming import Incoming, Said, Tap
from .registry import Listed
from .sending.election import SenderElection


class Runner:
    def __init__(
        self,
        setup: Setup,
        service: Service,
        answers: Answers,
        election: SenderElection,
        taps: RateLimit,
    ) -> None:
        self._setup = setup
        self._service = service
        self._answers = answers
        self._election = election
        self._taps = taps

    @property
    def jobs(self) -> Runners:
        return {
            job: partial(run, self._service, self._election) for job, run in registry.JOBS.items()
        }

    async def run(self, update: Incoming) -> None:
        actor = _actor(update)
        if actor.via == Via.PRIVATE_CHAT:
            self._service.presence.note_use_of_chat(update.sender_id)
        ctx = await self._handle(update, actor)
        if isinstance(update, Tap) and ctx.late_answer:
            self._answers.give_when_found(update.query_id, update.sender_id, ctx.late_answer)
        elif isinstance(update, Tap):
            self._answers.give(update.query_id, ctx.toast, ctx.url)
        if ctx.made_move:
            self._taps.refund(update.sender_id)

    async def _handle(self, update: Incoming, actor: Actor) -> Context:
        try:
            async with AsyncExitStack() as transaction:
                ctx = Context(
                    update, actor, self._service, transaction, self._setup, self._election
                )
                try:
                    await _route(ctx)
                except Refusal as refusal:
                    ctx.refuse(refusal)
                orders = await ctx.store_orders()
        except MembershipUnknown as unknown:
            actor = await requests.with_membership(self._service, ctx.actor, unknown.venue)
            return await self._handle(update, actor)
        self._election.pass_on(orders)
        return ctx


async def _route(ctx: Context) -> None:
    if isinstance(update := ctx.update, Tap):
        await _tap(ctx, update)
        return
    await ctx.read_surroundings()
    if not isinstance(update, Said):
        await registry.EVENTS[type(update)](ctx, update)
        return
    command = registry.COMMANDS.get(update.command or "")
    if not (command and command.is_open):
        await queries.require_welcome(ctx.service, update.sender_id, ctx.venue)
    if command and command.listed == Listed.FOR_OWNER and not ctx.is_owner:
        ctx.set_menu(ctx.speaker.language)  # it may be from the menu of a former owner
        command = None
    if command is None:
        raise Refusal(ChatCause.UNKNOWN_COMMAND)
    await command.handler(ctx, update.words)


async def _tap(ctx: Context, tap: Tap) -> None:
    try:
        button, arguments = registry.parse(tap.data)
    except ValueError:
        await ctx.read_surroundings()
        raise Refusal(Cause.STALE) from None
    if not button.is_on_hand:
        await ctx.read_surroundings()
    if tap.inline_id and not button.is_inline:
        raise Refusal(Cause.STALE)
    if not (button.is_on_hand or button.is_open):
        await queries.require_welcome(ctx.service, tap.sender_id, ctx.venue)
    await button.handler(ctx, *arguments)


def _actor(update: Incoming) -> Actor:
    if isinstance(update, Tap) and update.inline_id:
        return Actor(update.sender, Via.INLINE)
    if update.is_private:
        return Actor(update.sender)
    sent_as = update.sent_as if isinstance(update, Said) else None
    # Only an admin can post as the group itself.
    ranks = {None: Membership.SEEN, update.chat_id: Membership.ADMIN}
    here = {update.chat_id: ranks.get(sent_as, Membership.MEMBER)}
    return Actor(update.sender, Via.GROUP_CHAT, here, is_anonymous=sent_as is not None)
