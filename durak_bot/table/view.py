"""A table as one person may see it, with no card that they cannot know."""

from collections.abc import Sequence
from dataclasses import dataclass

from durak_bot.computer import Level
from durak_bot.rules import MIN_PLAYERS, Card, Move, Rules, Shuffle, Suit, View, view
from durak_bot.rules.copying import replace
from durak_bot.rules.views import seated

from .clock import PlayTime, Task, TimeLimits
from .deal import Deal, Event, PastBout
from .kinds import Kind, TournamentTable
from .offers import as_member, everybody, offered
from .outcome import Closure, Epaulettes, FoolCount, RatingChange
from .phases import Ended, Lobby, Playing, RematchCall, Status, Table, deal_of, replacing
from .requests import PassAhead, TableRequest
from .seats import GONE, Person, Seat, Standing
from .venue import Origin
from .verdict import Placing, Verdict, fools_of, verdict

_STOOD_IN_FOR = (*GONE, Standing.AWAY)
_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)  # black and red in turn


# Views are made for every reader of every move, and a frozen class takes thrice as long to make.
@dataclass(slots=True)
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
    tally: FoolCount | None = None
    rating: RatingChange | None = None
    first_beaten: Level | None = None  # in this game

    @property
    def is_gone(self) -> bool:
        return self.standing in GONE

    @property
    def computer_plays(self) -> bool:
        return self.level is not None or self.standing in _STOOD_IN_FOR


@dataclass(slots=True)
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
    is_for_two: bool  # a challenge that the first to come takes up
    offers_computer: bool
    was_cut_short: bool
    seats: tuple[SeatView, ...]
    game: View | None
    left_with: tuple[frozenset[Card], ...]  # each hand, once the game is played out
    seal: str  # empty for a game from before there were any
    shuffle: Shuffle | None  # once the game is over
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
    four_colours: bool = False
    hears_reactions: bool = True
    passes_ahead: bool | None = None  # None unless that is on offer
    is_reminded: bool = False  # half of a long turn is gone

    @property
    def tournament(self) -> TournamentTable | None:
        return self.kind if isinstance(self.kind, TournamentTable) else None

    @property
    def most_seats(self) -> int:
        return MIN_PLAYERS if self.is_for_two else self.rules.max_players

    def offers(self, kind: type[TableRequest]) -> bool:
        return kind in map(type, self.actions)


def table_view(
    table: Table, limits: TimeLimits, viewer: Seat | None = None, now: PlayTime | None = None
) -> TableView:
    """The table as `viewer` sees it; without one, as an onlooker does."""
    deal, host, forfeits = deal_of(table), table.host, table.forfeits
    ended = table if isinstance(table, Ended) else None
    judged = verdict(ended) if ended else ()
    public = TableView(
        id=table.id,
        kind=table.kind,
        title=table.venue.title if table.venue else "",
        is_private=table.venue is None,
        status=table.status,
        closure=ended.outcome.closure if ended else None,
        fools=fools_of(judged),
        epaulettes=ended.outcome.epaulettes if ended else None,
        rules=table.rules,
        limits=limits,
        has_clock=table.has_clock,
        is_solo=table.is_solo,
        is_for_two=table.origin == Origin.CHALLENGE,
        deals_by_itself=isinstance(table, Lobby) and table.deals_by_itself,
        was_cut_short=bool(ended and ended.outcome.was_cut_short),
        offers_computer=isinstance(table, Lobby) and table.offers_computer,
        seats=tuple(
            _seat_view(table, i, seat is host, i in forfeits, judged)
            for i, seat in enumerate(table.seats)
        ),
        game=_onlookers_view(deal) if deal else None,
        left_with=deal.game.hands if deal and deal.game.is_over else (),
        seal=table.shuffle.seal if table.shuffle else "",
        shuffle=table.shuffle if ended and deal else None,
        events=deal.events if deal else (),
        authors=deal.authors if deal else (),
        bouts=deal.bouts[-1:] if deal else (),
        series_games=table.series_games + (table.status == Status.FINISHED),
        rematch=ended.rematch if ended else None,
        is_paused=table.is_paused,
    )
    return own_view(public, table, viewer, now) if viewer else public


def own_view(
    public: TableView,
    table: Table,
    viewer: Seat,
    now: PlayTime | None = None,
    among: Sequence[TableRequest] | None = None,
) -> TableView:
    """An onlooker's view, with all that is the viewer's own. `among` narrows the actions tried."""
    deal, position = deal_of(table), table.position(viewer)
    player = table.players[position] if isinstance(table, Playing) else None
    turn = player.turn if player else None
    game = seated(public.game, deal.game, position) if deal and public.game else None
    if game and viewer.person and viewer.person.by_suit:
        game = replace(game, hand=by_suit(game))
    actor = as_member(table, viewer.person) if viewer.person else None
    actions = offered(table, actor, public.limits, now or table.active_at, among) if actor else []
    may_pass_ahead = not turn and PassAhead in map(type, actions)
    seats = public.seats
    if isinstance(table, Ended):
        seats = replacing(seats, position, _with_record(seats[position], table))
    unseen = [b for b in deal.bouts if b.number >= player.moved_in_bout] if deal and player else []
    return replace(
        public,
        seats=seats,
        game=game,
        bouts=tuple(unseen) or public.bouts,
        actions=tuple(actions),
        moves=game.legal if game and player and not viewer.computer_plays else (),
        own_key=viewer.key,
        task=turn.task if turn else None,
        is_passed_for=bool(player and player.passes_at is not None),
        may_be_absent=bool(player and player.may_be_absent),
        needs_tip=bool(player and turn and turn.task in player.tips),
        pictures=bool(viewer.person and viewer.person.pictures),
        four_colours=bool(viewer.person and viewer.person.four_colours),
        hears_reactions=bool(viewer.person and viewer.person.reactions),
        passes_ahead=player.passes_ahead if player and may_pass_ahead else None,
        is_reminded=bool(
            player and player.is_slow and turn and turn.past_half and table.pace.is_long
        ),
    )


def visitors_view(public: TableView, table: Table, visitor: Person, now: PlayTime) -> TableView:
    """For a member of its group who has no seat."""
    actions = offered(table, as_member(table, visitor), public.limits, now)
    return replace(public, actions=tuple(actions))


def shared_view(table: Table, limits: TimeLimits) -> TableView:
    """For a message that many can tap: it offers what any of them may do."""
    actions = (
        a for actor in everybody(table) for a in offered(table, actor, limits, table.active_at)
    )
    return replace(table_view(table, limits), actions=tuple(dict.fromkeys(actions)))


def _onlookers_view(deal: Deal) -> View:
    """Who has passed is left out: it would tell what they lack."""
    seen = view(deal.game, None)
    return replace(seen, passed=frozenset()) if seen.passed else seen


def _seat_view(
    table: Table, position: int, is_host: bool, has_forfeited: bool, judged: Verdict
) -> SeatView:
    seat, placing = table.seats[position], judged[position] if judged else None
    seen = SeatView(
        key=seat.key,
        person_id=seat.person.id if seat.person else None,
        name=seat.person.name if seat.person else "",
        level=seat.level,
        standing=seat.standing,
        is_host=is_host,
        was_fool=seat.was_fool,
        wants_stop=table.wants_stop(seat),
        has_forfeited=has_forfeited,
        placing=placing,
        series_fools=seat.series_fools + bool(placing and placing.is_fool),
    )
    # A stranger's record is their own business.
    return (
        _with_record(seen, table) if isinstance(table, Ended) and table.kind.is_sociable else seen
    )


def by_suit(game: View) -> tuple[Card, ...]:
    """The hand, for those who hold it so."""
    trump = game.trump
    return tuple(sorted(game.hand, key=lambda c: (c.suit == trump, _SUITS.index(c.suit), c.rank)))


def _with_record(seat: SeatView, table: Ended) -> SeatView:
    tally, rating = dict(table.fool_counts).get(seat.key), dict(table.ratings).get(seat.key)
    first_beaten = dict(table.first_beaten).get(seat.key)
    return replace(seat, tally=tally, rating=rating, first_beaten=first_beaten)
