"""What a move does, and how a bout ends."""

from dataclasses import dataclass

from .cards import full_deck
from .copying import replace
from .game import Game, Pair
from .house import HAND_SIZE
from .legality import IllegalMove, why_illegal
from .moves import Move, MoveKind

TAKES_FOR_A_DRAW = 50
# While the stock lasts, cards can go round among hands so large that nobody draws.
STALLED_TAKES_FOR_A_DRAW = 200

_SHOULDERS = 2


@dataclass(frozen=True, slots=True)
class BoutEnd:
    """The table as it lay before it was cleared."""

    defender: int
    taken: bool
    table: tuple[Pair, ...]


def apply(game: Game, seat: int, move: Move) -> Game:
    """The game after the move. Raises IllegalMove, with a reason, if the rules refuse it."""
    if reason := why_illegal(game, seat, move):
        raise IllegalMove(reason)
    game = _place(game, seat, move)
    if _goes_on(game):
        return game
    drawn = _draw(_clear_table(game))
    is_stalled = game.taking and 0 < len(drawn.stock) == len(game.stock)
    stalled_takes = game.stalled_takes + 1 if is_stalled else 0
    return _start_next_bout(replace(drawn, stalled_takes=stalled_takes), was_taken=game.taking)


def bout_end(game: Game, seat: int, move: Move) -> BoutEnd | None:
    """How a legal move ends the bout, if it does."""
    game = _place(game, seat, move)
    return None if _goes_on(game) else BoutEnd(game.defender, game.taking, game.table)


def _goes_on(game: Game) -> bool:
    return game.defender_is_thinking or (game.room > 0 and bool(game.throwers))


def _place(game: Game, seat: int, move: Move) -> Game:
    if move.kind == MoveKind.PASS:
        return replace(game, passed=game.passed | {seat})
    if move.kind == MoveKind.TAKE:
        return replace(game, taking=True, passed=frozenset())

    hands = (*game.hands[:seat], game.hands[seat].difference(move.played), *game.hands[seat + 1 :])
    if move.kind == MoveKind.BEAT:
        beaten = Pair(*move.cards)
        table = tuple(beaten if pair.attack == beaten.attack else pair for pair in game.table)
        return replace(game, hands=hands, table=table, passed=frozenset())
    game = replace(game, hands=hands, table=game.table + tuple(map(Pair, move.played)))
    if move.kind == MoveKind.SHOW:
        shown, shown_trumps = game.shown.union(move.cards), game.shown_trumps.union(move.cards)
        game = replace(game, shown=shown, shown_trumps=shown_trumps)
    if move.kind in (MoveKind.TRANSFER, MoveKind.SHOW):
        return replace(game, attacker=seat, defender=game.next_opponent(seat), passed=frozenset())
    return game


def _clear_table(game: Game) -> Game:
    cards = game.table_cards
    game = replace(game, table=(), passed=frozenset())
    if not game.taking:
        return replace(game, discard=game.discard.union(cards))
    hands = list(game.hands)
    hands[game.defender] = hands[game.defender].union(cards)
    return replace(game, hands=tuple(hands), shown=game.shown.union(cards), taking=False)


def _draw(game: Game) -> Game:
    hands, stock = list(game.hands), game.stock
    for seat in sorted(game.clockwise(game.attacker), key=lambda seat: seat == game.defender):
        wanted = max(0, HAND_SIZE - len(hands[seat]))
        hands[seat], stock = hands[seat].union(stock[:wanted]), stock[wanted:]
    out = frozenset(seat for seat, hand in enumerate(hands) if not hand)
    return replace(game, hands=tuple(hands), stock=stock, out=out)


def _start_next_bout(game: Game, was_taken: bool) -> Game:
    takes = game.takes_in_a_row + 1 if was_taken and not game.stock else 0
    holders = game.clockwise(game.defender)
    if not any(game.are_opponents(holders[0], seat) for seat in holders):
        return replace(game, takes_in_a_row=takes, is_over=True, fools=_fools(game, holders))
    if takes >= TAKES_FOR_A_DRAW or game.stalled_takes >= STALLED_TAKES_FOR_A_DRAW:
        return replace(game, takes_in_a_row=takes, is_over=True)

    if was_taken:
        attacker = game.next_opponent(game.defender)
    elif game.rules.teams:
        attacker = next(seat for seat in holders if not game.are_opponents(seat, game.defender))
    else:
        attacker = holders[0]
    return replace(
        game,
        attacker=attacker,
        defender=game.next_opponent(attacker),
        bout=game.bout + 1,
        takes_in_a_row=takes,
    )


def _fools(game: Game, holders: list[int]) -> tuple[int, ...]:
    if not holders and game.rules.draws:
        return ()
    loser = holders[0] if holders else game.defender
    return tuple(seat for seat in range(game.players) if not game.are_opponents(loser, seat))


def epaulettes(game: Game, last_bout: BoutEnd) -> dict[int, int]:
    """For each fool of a finished game: the lowest cards left unbeaten on them, up to two."""
    lowest = full_deck(game.rules.deck_size)[0].rank
    left = sum(attack.rank == lowest and defence is None for attack, defence in last_bout.table)
    return {fool: min(left, _SHOULDERS) if fool == last_bout.defender else 0 for fool in game.fools}
