"""A hint. It is searched for after its action, so that no move waits for it."""

from random import Random

from durak_bot.coach import Hint, hint
from durak_bot.computer import SearchUnavailable
from durak_bot.rules import view
from durak_bot.table import moves
from durak_bot.table.phases import Playing
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Seat

from .. import queries
from ..actions import Service, action
from ..work import Work


@action
async def ask(work: Work, actor: Actor, table_id: int) -> tuple[Playing, Seat]:
    """Gives what to `search`."""
    table, position = moves.attend(await work.table(table_id), actor.person, work.real_time)
    table = (await work.save(table)).as_playing()
    if not table.is_solo:
        raise Refusal(Cause.HINT_AMONG_PEOPLE)
    if table.turn_of(seat := table.seats[position]) is None:
        raise Refusal(Cause.NOT_YOUR_TURN)
    return table, seat


async def search(service: Service, table: Playing, seat: Seat) -> Hint:
    """The same position always gets the same hint. One that has passed meanwhile gets none."""
    seen = view(table.game, table.position(seat))
    try:
        found = await service.thinker.run(hint, seen, Random(table.deal.move_count))
    except SearchUnavailable:
        raise Refusal(Cause.COACH_BUSY) from None
    if (await queries.table(service, table.id)).game != table.game:
        raise Refusal(Cause.TABLE_CHANGED)
    return found
