"""A table as one person may see it, with no card that they cannot know."""

from dataclasses import dataclass, replace

from durak_bot.computer import Level
from durak_bot.rules import Move, Rules, View, view

from .clock import PlayTime, Task, TimeLimits
from .deal import Deal, Event, PastBout
from .kinds import Kind, TournamentTable
from .offers import as_member, everybody, offered
from .outcome import Closure, Epaulettes, FoolCount, RatingChange
from .phases import Ended, Lobby, Playing, RematchCall, Status, Table, deal_of
from .requests import PassAhead, TableRequest
from .seats import Seat, Standing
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
    kind: Kind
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
    offers_computer: bool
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
    actions: tuple[TableRequest, ...] = ()  # on offer
    moves: tuple[Move, ...] = ()  # likewise
    own_key: int | None = None
    task: Task | None = None
    is_passed_for: bool = False  # in a moment
    may_be_absent: bool = False
    needs_tip: bool = False  # they have never made this kind of decision
    pictures: bool = False
    passes_ahead: bool | None = None  # None unless that is on offer
    is_reminded: bool = False  # half of a long turn is gone

    @property
    def tournament(self) -> TournamentTable | None:
        return self.kind if isinstance(self.kind, TournamentTable) else None

    def offers(self, kind: type[TableRequest]) -> bool:
        return any(isinstance(action, kind) for action in self.actions)


def table_view(
    table: Table, limits: TimeLimits, viewer: Seat | None = None, now: PlayTime | None = None
) -> TableView:
    """The table as `viewer` sees it; without one, as an onlooker does."""
    deal, host = deal_of(table), table.host
    player = (
        table.players[table.position(viewer)] if viewer and isinstance(table, Playing) else None
    )
    turn = player.turn if player else None
    game = view(deal.game, table.position(viewer) if viewer else None) if deal else None
    actor = as_member(table, viewer.person) if viewer and viewer.person else None
    actions = offered(table, actor, limits, now or table.active_at) if actor else []
    may_pass_ahead = not turn and any(isinstance(action, PassAhead) for action in actions)
    judged = verdict(table) if isinstance(table, Ended) else ()
    return TableView(
        id=table.id,
        kind=table.kind,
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
        was_cut_short=isinstance(table, Ended) and table.outcome.was_cut_short,
        offers_computer=isinstance(table, Lobby) and table.offers_computer,
        seats=tuple(_seat_view(table, seat, seat is host, viewer, judged) for seat in table.seats),
        game=game,
        events=deal.events if deal else (),
        authors=deal.authors if deal else (),
        bouts=_bouts_from(deal, player.moved_in_bout if player else None) if deal else (),
        series_games=table.series_games + (table.status == Status.FINISHED),
        rematch=table.rematch if isinstance(table, Ended) else None,
        is_paused=table.is_paused,
        actions=tuple(actions),
        moves=game.legal if game and player and viewer and not viewer.computer_plays else (),
        own_key=viewer.key if viewer else None,
        task=turn.task if turn else None,
        is_passed_for=bool(player and player.passes_at is not None),
        may_be_absent=bool(player and player.may_be_absent),
        needs_tip=bool(player and turn and turn.task in player.tips),
        pictures=bool(viewer and viewer.person and viewer.person.pictures),
        passes_ahead=player.passes_ahead if player and may_pass_ahead else None,
        is_reminded=table.pace.is_long
        and bool(player and player.is_slow and turn and turn.past_half),
    )


def shared_view(table: Table, limits: TimeLimits) -> TableView:
    """For a message that many can tap: it offers what any of them may do."""
    actions = (
        a for actor in everybody(table) for a in offered(table, actor, limits, table.active_at)
    )
    return replace(table_view(table, limits), actions=tuple(dict.fromkeys(actions)))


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
    if not table.kind.is_sociable and seat != viewer:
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
