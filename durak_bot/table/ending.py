"""The one way for a table to end."""

from collections.abc import Collection

from durak_bot.rules import epaulettes

from .deal import Deal
from .outcome import Closure, Epaulettes, Outcome
from .phases import Ended, Playing, Table
from .seats import Standing
from .verdict import fools_by_the_cards, is_one_side_left, was_played


def end(table: Table, closure: Closure | None = None, *, spares_absent: bool = False) -> Ended:
    """As its game stands. With a closure, only a forfeit is held against anybody."""
    if isinstance(table, Playing):
        return table.become(
            Ended,
            outcome=_outcome(table, closure, spares_absent or closure is not None),
            deal=table.deal,
        )
    return table.become(Ended, outcome=Outcome(closure=closure))


def is_deserted(table: Playing) -> bool:
    """Whether those who have gone have left nobody to play against."""
    if not (gone := table.gone):
        return False
    side, seats = table.rules.side, range(len(table.seats))
    holding = {side(i) for i in seats if i not in table.game.out}
    contending = holding.intersection(side(i) for i in seats if i not in gone)
    return len(contending) <= 1 or is_one_side_left(table, gone)


def _outcome(table: Playing, closure: Closure | None, spares_absent: bool) -> Outcome:
    away = {i for i, seat in enumerate(table.seats) if seat.standing == Standing.AWAY}
    never_came = {i for i, player in enumerate(table.players) if player.may_be_absent}
    spared = away if spares_absent else set()
    excused = (table.gone | never_came | spared).difference(table.forfeits)
    absent = away - excused
    fools = fools_by_the_cards(table, absent.union(table.forfeits), excused)
    has_won = [i for i in table.game.out - away - table.gone if not table.seats[i].level]
    return Outcome(
        going_out=table.deal.going_out,
        fools=fools,
        forfeits=table.forfeits,
        early=tuple(i for i in table.forfeits if table.players[i].left_early),
        absent=tuple(sorted(absent)),
        excused=tuple(sorted(excused)),
        closure=closure,
        epaulettes=_epaulettes(table.deal, fools),
        keeps_places=closure is not None and bool(has_won) and not table.rules.teams,
        was_played=was_played(table.game),
    )


def _epaulettes(deal: Deal, fools: Collection[int]) -> Epaulettes | None:
    worn = epaulettes(deal.game, deal.bouts[-1].end) if fools else {}
    return next((Epaulettes(*pair) for pair in worn.items() if pair[1] and pair[0] in fools), None)
