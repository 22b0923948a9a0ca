"""The one way for a table to end."""

from .outcome import Closure, Outcome
from .phases import Ended, Table, deal_of


def end(table: Table, closure: Closure | None = None) -> Ended:
    """With its game's result or, given a closure, without one."""
    deal = deal_of(table)
    fools = deal.game.fools if deal and not closure else ()
    if table.forfeits:
        # Where a person has given up, the title does not go to a computer.
        fools = tuple(position for position in fools if not table.seats[position].level)
    outcome = Outcome(
        going_out=deal.going_out if deal else (),
        fools=fools,
        forfeits=table.forfeits,
        closure=closure,
    )
    return table.become(Ended, outcome=outcome, deal=deal)
