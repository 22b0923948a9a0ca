"""The one way for a table to end."""

from durak_bot.rules import epaulettes

from .deal import Deal
from .outcome import Closure, Epaulettes, Outcome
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
        epaulettes=_epaulettes(deal, set(fools) - set(table.forfeits)) if deal else None,
    )
    return table.become(Ended, outcome=outcome, deal=deal)


def _epaulettes(deal: Deal, losers: set[int]) -> Epaulettes | None:
    worn = epaulettes(deal.game, deal.bouts[-1].end) if losers else {}
    return next((Epaulettes(*pair) for pair in worn.items() if pair[1] and pair[0] in losers), None)
