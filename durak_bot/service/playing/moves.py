"""What a player does with their hand. These lock one table and nothing else: they are most of
the bot's work.
"""

from dataclasses import replace
from random import Random

from durak_bot.rules import MoveKind, parse_move
from durak_bot.store import tables
from durak_bot.table import moves
from durak_bot.table.clock import PlayTime
from durak_bot.table.phases import Playing, Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import ComeBack, Explain, HandRequest, PassAhead, PickUp, Play
from durak_bot.table.rights import Actor

from ..actions import action, action_number, is_update
from ..work import Work
from . import clocks


async def at_hand(work: Work, actor: Actor, request: HandRequest | ComeBack) -> Table:
    read = clocks.up_to_date if isinstance(request, PickUp) else Work.table
    table = await read(work, request.table_id)
    if isinstance(request, Play) and await _follows_own_lead(work, actor, table, request):
        request = replace(request, cards_seen=1)
    attended, position = moves.attend(table, actor.person, work.real_time)
    try:
        after = _make(attended, position, request, work.play_time, work.rng)
    except Refusal:
        # Even what is refused shows that the player is there.
        await work.save(attended)
        raise
    return await work.save(after)


@action
async def attend(work: Work, actor: Actor, table_id: int) -> Playing:
    """The player shows that they are there, and nothing more."""
    attended, _ = moves.attend(await work.table(table_id), actor.person, work.real_time)
    return (await work.save(attended)).as_playing()


@action
async def was_played(work: Work, table_id: int, action_id: str) -> bool:
    """Whether an action that is done made a move, or was refused.

    It is an action itself because a plain read would miss one that awaits a shared commit.
    """
    log = await tables.move_log(work.connection, table_id)
    return action_number(action_id) in (entry.update_id for entry in log)


def _make(
    table: Playing, position: int, request: HandRequest | ComeBack, now: PlayTime, rng: Random
) -> Table:
    match request:
        case Play(_, bout, cards_seen, move):
            return moves.play(table, position, bout, cards_seen, move, now, rng)
        case PickUp(_, bout, card):
            return moves.pick_up(table, position, bout, card, now)
        case Explain(_, bout, card):
            raise moves.explain(table, position, bout, card)
        case PassAhead(_, bout, is_on):
            return moves.pass_ahead(table, position, bout, is_on, now, rng)
    return moves.come_back(table, position, now, rng)


async def _follows_own_lead(work: Work, actor: Actor, table: Table, play: Play) -> bool:
    """Taps in one chat keep their order, so a second one on the same keyboard is a throw-in."""
    is_lead = play.move.kind == MoveKind.ATTACK and not play.cards_seen
    if not (is_lead and is_update(work.action_id) and table.game and table.game.table):
        return False
    log = await tables.move_log(work.connection, table.id)
    first = table.game.table[0].attack
    lead = next((e for e in reversed(log) if first in parse_move(e.move).played), None)
    return bool(
        lead and is_update(lead.update_id) and table.seats[lead.seat] == actor.seat_at(table)
    )
