"""A hint. It is searched for after its action, so that no move waits for it."""

from durak_bot.coach import Hint, hint, hint_rng
from durak_bot.computer import SearchUnavailable
from durak_bot.rules import view
from durak_bot.table import moves
from durak_bot.table.phases import Playing
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.view import TableView

from .. import queries
from ..actions import Service


async def search(service: Service, table: Playing, person_id: int) -> tuple[Hint, TableView]:
    """The same position always gets the same hint. One that has passed meanwhile gets none."""
    _, seat, _ = moves.player_at(table, person_id)
    seen = view(table.game, table.position(seat))
    try:
        found = await service.thinker.run(hint, seen, hint_rng(table.deal.move_count))
    except SearchUnavailable:
        raise Refusal(Cause.COACH_BUSY) from None
    if (await queries.table(service, table.id)).game != table.game:
        raise Refusal(Cause.TABLE_CHANGED)
    return found, service.view(table, seat)
