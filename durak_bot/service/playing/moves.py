"""What a player does with their hand. These lock one table and nothing else: they are most of
the bot's work.
"""

from collections.abc import Callable

from durak_bot.rules import Card, Move, MoveKind, parse_move
from durak_bot.store import tables
from durak_bot.table import moves
from durak_bot.table.phases import Playing, Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.rights import Actor

from ..actions import action, action_number, is_update
from ..work import Work
from . import clocks


@action
async def play(
    work: Work, actor: Actor, table_id: int, bout: int, cards_seen: int, move: Move
) -> Table:
    """`bout` and `cards_seen` are the position that the player was looking at."""

    def make(table: Playing, position: int) -> Table:
        return moves.play(table, position, bout, seen, move, work.play_time, work.rng)

    table, seen = await work.table(table_id), cards_seen
    if move.kind == MoveKind.ATTACK and not seen and await _follows_own_lead(work, actor, table):
        seen = 1
    return await _attending(work, actor, table, make)


@action
async def was_played(work: Work, table_id: int, action_id: str) -> bool:
    """Whether an action that is done made a move, or was refused.

    It is an action itself because a plain read would miss one that awaits a shared commit.
    """
    log = await tables.move_log(work.connection, table_id)
    return action_number(action_id) in (entry.update_id for entry in log)


@action
async def pick_up(work: Work, actor: Actor, table_id: int, bout: int, card: Card) -> Playing:
    """Stops the player's clock until they have been shown the ways to play the card."""

    def pick(table: Playing, position: int) -> Playing:
        return moves.pick_up(table, position, bout, card, work.play_time)

    table = await clocks.up_to_date(work, table_id)
    return (await _attending(work, actor, table, pick)).as_playing()


@action
async def explain(work: Work, actor: Actor, table_id: int, bout: int, card: Card) -> None:
    """Always refused, with the reason why the card cannot be played."""

    def refuse(table: Playing, position: int) -> Table:
        raise moves.explain(table, position, bout, card)

    await _attending(work, actor, await work.table(table_id), refuse)


@action
async def pass_ahead(work: Work, actor: Actor, table_id: int, bout: int, is_on: bool) -> Table:
    def decide(table: Playing, position: int) -> Table:
        return moves.pass_ahead(table, position, bout, is_on, work.play_time, work.rng)

    return await _attending(work, actor, await work.table(table_id), decide)


@action
async def come_back(work: Work, actor: Actor, table_id: int) -> Table:
    def back(table: Playing, position: int) -> Table:
        return moves.come_back(table, position, work.play_time, work.rng)

    return await _attending(work, actor, await work.table(table_id), back)


@action
async def attend(work: Work, actor: Actor, table_id: int) -> Playing:
    """The player shows that they are there, and nothing more."""
    table = await work.table(table_id)
    return (await _attending(work, actor, table, lambda attended, _: attended)).as_playing()


async def _follows_own_lead(work: Work, actor: Actor, table: Table) -> bool:
    """Taps in one chat keep their order, so a second one on the same keyboard is a throw-in."""
    if not (is_update(work.action_id) and table.game and table.game.table):
        return False
    log = await tables.move_log(work.connection, table.id)
    first = table.game.table[0].attack
    lead = next((e for e in reversed(log) if first in parse_move(e.move).played), None)
    return bool(
        lead and is_update(lead.update_id) and table.seats[lead.seat] == actor.seat_at(table)
    )


async def _attending(
    work: Work, actor: Actor, table: Table, act: Callable[[Playing, int], Table]
) -> Table:
    attended, position = moves.attend(table, actor.person, work.real_time)
    try:
        after = act(attended, position)
    except Refusal:
        # Even what is refused shows that the player is there.
        await work.save(attended)
        raise
    return await work.save(after)
