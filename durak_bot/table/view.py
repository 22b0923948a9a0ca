"""A table as one person may see it, with no card that they cannot know."""

from dataclasses import dataclass

from durak_bot.computer import Level
from durak_bot.rules import Rules, View, view

from .clock import Task, TimeLimits
from .deal import Deal, Event, PastBout
from .moves import may_pass_ahead
from .outcome import Closure, Epaulettes, FoolCount, RatingChange
from .phases import Ended, Lobby, Playing, RematchCall, Status, Table, deal_of
from .seats import Seat, Standing
from .venue import Round
from .verdict import Placing, Verdict, fools_of, verdict


@dataclass(frozen=True, slots=True)
class SeatView:
    key: int
    person_id: int | None
    name: str
    level: Level | None  # set for a seat that was dealt to the computer
    standing: Standing
    is_host: bool
    was_fool: bool
    wants_stop: bool
    has_forfeited: bool
    placing: Placing | None  # once the table has ended
    series_fools: int  # with this game, once it is finished
    tally: FoolCount | None
    rating: RatingChange | None

    @property
    def is_gone(self) -> bool:
        return self.standing in (Standing.LEFT, Standing.KICKED)

    @property
    def computer_plays(self) -> bool:
        return self.level is not None or self.is_gone or self.standing == Standing.AWAY


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    title: str
    is_private: bool  # it has no venue
    status: Status
    closure: Closure | None
    fools: tuple[int, ...]  # forfeits too
    epaulettes: Epaulettes | None
    rules: Rules
    limits: TimeLimits
    has_clock: bool
    is_solo: bool
    deals_by_itself: bool
    is_hosted: bool
    among_strangers: bool
    is_queue: bool
    offers_computer: bool
    round: Round | None
    was_cut_short: bool
    seats: tuple[SeatView, ...]
    game: View | None
    events: tuple[Event, ...]
    authors: tuple[int, ...]
    bouts: tuple[PastBout, ...]  # the last one, or all since the viewer's last move
    is_paused: bool
    series_games: int  # with this game, once it is finished
    rematch: RematchCall | None
    # The rest is the viewer's own.
    own_key: int | None = None
    task: Task | None = None
    is_passed_for: bool = False  # in a moment
    may_be_absent: bool = False
    needs_tip: bool = False  # they have never made this kind of decision
    pictures: bool = False
    passes_ahead: bool | None = None  # None unless that is on offer
    is_reminded: bool = False  # half of a long turn is gone


def table_view(table: Table, limits: TimeLimits, viewer: Seat | None = None) -> TableView:
    """The table as `viewer` sees it; without one, as an onlooker does."""
    deal, host = deal_of(table), table.host
    player = (
        table.players[table.position(viewer)] if viewer and isinstance(table, Playing) else None
    )
    turn = player.turn if player else None
    judged = verdict(table) if isinstance(table, Ended) else ()
    return TableView(
        id=table.id,
        title=table.venue.title if table.venue else "",
        is_private=table.venue is None,
        status=table.status,
        closure=table.outcome.closure if isinstance(table, Ended) else None,
        fools=fools_of(judged),
        epaulettes=table.outcome.epaulettes if isinstance(table, Ended) else None,
        rules=table.rules,
        limits=limits,
        has_clock=table.has_clock,
        is_solo=table.is_solo,
        deals_by_itself=isinstance(table, Lobby) and table.deals_by_itself,
        is_hosted=table.is_hosted,
        among_strangers=table.among_strangers,
        is_queue=table.is_queue,
        round=table.round,
        was_cut_short=isinstance(table, Ended) and table.outcome.was_cut_short,
        offers_computer=isinstance(table, Lobby) and table.offers_computer,
        seats=tuple(_seat_view(table, seat, seat is host, viewer, judged) for seat in table.seats),
        game=view(deal.game, table.position(viewer) if viewer else None) if deal else None,
        events=deal.events if deal else (),
        authors=deal.authors if deal else (),
        bouts=_bouts_from(deal, player.moved_in_bout if player else None) if deal else (),
        series_games=table.series_games + (table.status == Status.FINISHED),
        rematch=table.rematch if isinstance(table, Ended) else None,
        is_paused=table.is_paused,
        own_key=viewer.key if viewer else None,
        task=turn.task if turn else None,
        is_passed_for=bool(player and player.passes_at is not None),
        may_be_absent=bool(player and player.may_be_absent),
        needs_tip=bool(player and turn and turn.task in player.tips),
        pictures=bool(viewer and viewer.person and viewer.person.pictures),
        passes_ahead=_passes_ahead(table, viewer) if viewer else None,
        is_reminded=table.pace.is_long
        and bool(player and player.is_slow and turn and turn.past_half),
    )


def _passes_ahead(table: Table, seat: Seat) -> bool | None:
    if not isinstance(table, Playing) or seat.computer_plays or table.turn_of(seat):
        return None
    position = table.position(seat)
    return table.players[position].passes_ahead if may_pass_ahead(table, position) else None


def _bouts_from(deal: Deal, number: int | None) -> tuple[PastBout, ...]:
    unseen = () if number is None else tuple(bout for bout in deal.bouts if bout.number >= number)
    return unseen or deal.bouts[-1:]


def _seat_view(
    table: Table, seat: Seat, is_host: bool, viewer: Seat | None, judged: Verdict
) -> SeatView:
    position = table.position(seat)
    placing = judged[position] if judged else None
    # A stranger's record is their own business.
    counted = table if isinstance(table, Ended) else None
    if table.among_strangers and seat != viewer:
        counted = None
    return SeatView(
        key=seat.key,
        person_id=seat.person.id if seat.person else None,
        name=seat.person.name if seat.person else "",
        level=seat.level,
        standing=seat.standing,
        is_host=is_host,
        was_fool=seat.was_fool,
        wants_stop=table.wants_stop(seat),
        has_forfeited=position in table.forfeits,
        placing=placing,
        series_fools=seat.series_fools + bool(placing and placing.is_fool),
        tally=dict(counted.fool_counts).get(seat.key) if counted else None,
        rating=dict(counted.ratings).get(seat.key) if counted else None,
    )
