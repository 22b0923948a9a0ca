"""The one way for a table to end."""

from .outcome import Closure, Outcome
from .phases import Ended, Table, deal_of


def end(table: Table, closure: Closure | None = None) -> Ended:
    """With its game's result or, given a closure, without one."""
    deal = deal_of(table)
    outcome = Outcome(
        going_out=deal.going_out if deal else (),
        fools=deal.game.fools if deal and not closure else (),
        forfeits=table.forfeits,
        closure=closure,
    )
    return table.become(Ended, outcome=outcome, deal=deal)
