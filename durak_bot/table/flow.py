"""What follows from a move: passes made for people, whose turn it is, and the end."""

from collections.abc import Callable
from itertools import count
from random import Random

from durak_bot.computer import SEARCHING_LEVELS, choose_move
from durak_bot.rules import (
    PASS,
    BoutEnd,
    Card,
    Game,
    Move,
    MoveKind,
    apply,
    bout_end,
    legal_moves,
    view,
)
from durak_bot.rules.copying import replace

from .clock import PlayTime, Task, Turn, TurnClock
from .deal import Event, MadeMove, PastBout
from .ending import end, is_deserted
from .phases import Ended, Playing

MISSES_ALLOWED = 2
EVENTS_KEPT = 3
BOUTS_KEPT = 8
# So that no table holds up the others. The rest follows at its next deadline.
MOST_MOVES_AT_ONCE = 300


def play(
    table: Playing,
    position: int,
    move: Move,
    now: PlayTime,
    rng: Random,
    *,
    by_person: bool = False,
    timed_out: bool = False,
) -> Playing | Ended:
    """A legal move, and all that follows from it."""
    return advance(_make(table, MadeMove(position, move, by_person), now, timed_out), now, rng)


def advance(table: Playing, now: PlayTime, rng: Random) -> Playing | Ended:
    """Make the moves that need nobody, then end the table or give out the turns."""
    return _move_on(table, now, lambda table: _automatic_pass(table) or _unwatched_move(table, rng))


def play_out(table: Playing, now: PlayTime, rng: Random) -> Playing | Ended:
    """The computer plays for everybody, towards the game's end."""
    return _move_on(table, now, lambda table: _computers_move(table, rng))


def idle_throwers(table: Playing) -> list[int]:
    """The positions that are waited for with nothing new to throw in, and will not be asked."""
    if _task(table.game) != Task.THROW_IN:
        return []
    return [i for i in table.game.waiting_for if _has_nothing_to_decide(table, i)]


def noting(table: Playing, event: Event) -> Playing:
    events = (*table.deal.events, event)[-EVENTS_KEPT:]
    return replace(table, deal=replace(table.deal, events=events))


def waiting_computer(table: Playing) -> int | None:
    """The position of a seat that the computer must move for."""
    if table.is_paused:
        return None
    return next((i for i in table.game.waiting_for if table.seats[i].computer_plays), None)


def quick_move(table: Playing, position: int, rng: Random) -> Move:
    """The computer's move without search, which would hold the table's lock too long."""
    is_easy = table.seats[position].level == "easy"
    return choose_move(view(table.game, position), "easy" if is_easy else "normal", rng)


def _make(table: Playing, made: MadeMove, now: PlayTime, timed_out: bool = False) -> Playing:
    before, deal, (position, move, by_person) = table.game, table.deal, made
    event = Event.of(before, position, move, timed_out)
    events = deal.events if before.table else ()
    laid = () if move.kind == MoveKind.BEAT else move.played
    deal = replace(
        deal,
        game=apply(before, position, move),
        move_count=deal.move_count + 1,
        events=(*events, event)[-EVENTS_KEPT:] if event else events,
        authors=deal.authors + (position,) * len(laid),
        unlogged=(*deal.unlogged, made),
    )
    players = list(table.players)
    mover = players[position]
    players[position] = replace(
        mover,
        is_slow=False,
        passes_at=None,
        turn=mover.turn and _fresh_turn(table, mover.turn.task, now),
        moved_in_bout=before.bout if by_person else mover.moved_in_bout,
        tips=mover.tips - {_task(before)} if by_person else mover.tips,
    )
    # The defender has a fresh clock for each card that is thrown in, and is not called anew.
    if position != before.defender and (turn := players[before.defender].turn):
        fresh = _fresh_turn(table, turn.task, now, turn.began)
        players[before.defender] = replace(players[before.defender], turn=fresh)
    ending = None if deal.game.table else bout_end(before, position, move)
    if ending or move.kind in (MoveKind.TRANSFER, MoveKind.SHOW):
        players = [replace(p, passes_ahead=False) if p.passes_ahead else p for p in players]
    if ending or move.kind == MoveKind.TAKE:
        players = [replace(p, declined=frozenset()) if p.declined else p for p in players]
    elif move.kind == MoveKind.PASS:
        players[position] = replace(players[position], declined=_throwable(before, position))

    table = replace(table, deal=deal, players=tuple(players), active_at=now)
    return _close_bout(table, before, ending) if ending else table


def _close_bout(table: Playing, before: Game, ending: BoutEnd) -> Playing:
    deal, went_out = table.deal, table.game.out - before.out
    # The bout's summary covers its moves, but neither a timeout nor a return.
    events = tuple(event for event in deal.events if event.move is None or event.timed_out)
    going_out = (*deal.going_out, tuple(sorted(went_out))) if went_out else deal.going_out
    unseen_from = min(
        (table.players[table.position(seat)].moved_in_bout for seat in table.people_with_cards),
        default=before.bout,
    )
    bouts = (*deal.bouts, PastBout(before.bout, ending, deal.authors))[-BOUTS_KEPT:]
    bouts = tuple(bout for bout in bouts if bout.number >= unseen_from)
    deal = replace(deal, authors=(), bouts=bouts, events=events, going_out=going_out)
    return replace(table, deal=deal)


def _computers_move(table: Playing, rng: Random) -> MadeMove:
    position = table.game.waiting_for[0]
    return MadeMove(position, quick_move(table, position, rng), by_person=False)


def _move_on(
    table: Playing, now: PlayTime, next_move: Callable[[Playing], MadeMove | None]
) -> Playing | Ended:
    for made_so_far in count():
        if table.game.is_over or is_deserted(table):
            return end(table)
        if made_so_far == MOST_MOVES_AT_ONCE or (due := next_move(table)) is None:
            break
        table = _make(table, due, now)
    return _give_turns(table, now)


def _unwatched_move(table: Playing, rng: Random) -> MadeMove | None:
    """Once all the people are out, the computers need no pause. A search cannot be made here."""
    if table.people_with_cards or table.seats[table.game.waiting_for[0]].level in SEARCHING_LEVELS:
        return None
    return _computers_move(table, rng)


def _automatic_pass(table: Playing) -> MadeMove | None:
    game = table.game
    if _task(game) == Task.THROW_IN:
        for position in game.waiting_for:
            if _passes_at_once(table, position):
                return MadeMove(position, PASS, by_person=False)
    return None


def _passes_at_once(table: Playing, position: int) -> bool:
    """Only where that tells no other person what the seat holds. `passing` makes the rest."""
    player, is_person = table.players[position], not table.seats[position].computer_plays
    if is_person and (player.passes_ahead or player.missed_throw_ins >= MISSES_ALLOWED):
        return True
    looks_like_a_pass_ahead = is_person and table.pace.is_long
    tells_nothing = looks_like_a_pass_ahead or len(table.people) < 2 or not table.people_with_cards
    return tells_nothing and _has_nothing_to_decide(table, position)


def _has_nothing_to_decide(table: Playing, position: int) -> bool:
    seat = table.seats[position]
    if seat.person and not (seat.computer_plays or seat.person.auto_pass):
        return False
    return _throwable(table.game, position) <= table.players[position].declined


def _throwable(game: Game, position: int) -> frozenset[Card]:
    return frozenset(card for move in legal_moves(game, position) for card in move.played)


def _task(game: Game) -> Task:
    if not game.table:
        return Task.LEAD
    return Task.DEFEND if game.defender_is_thinking else Task.THROW_IN


def _give_turns(table: Playing, now: PlayTime) -> Playing:
    task, waiting_for, idle = _task(table.game), table.game.waiting_for, idle_throwers(table)
    for position, (seat, player) in enumerate(zip(table.seats, table.players, strict=True)):
        if player.passes_at is not None and position not in idle:
            table = table.with_player(position, passes_at=None)
        if position in waiting_for and not (seat.computer_plays or position in idle):
            if player.turn is None or player.turn.task != task:
                table = table.with_player(position, turn=_fresh_turn(table, task, now))
        elif player.turn:
            table = table.with_player(position, turn=None, is_slow=False)
    return table


def _fresh_turn(table: Playing, task: Task, now: PlayTime, began: int | None = None) -> Turn:
    version = table.version + 1
    return Turn(task, began or version, version, TurnClock(now))
