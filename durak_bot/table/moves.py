"""What a player does with their hand."""

from random import Random

from durak_bot.rules import (
    Card,
    Game,
    Move,
    MoveKind,
    Obstacle,
    Reason,
    why_illegal,
    why_unplayable,
)
from durak_bot.rules.cards import ACE
from durak_bot.rules.copying import replace

from . import flow, timeouts
from .clock import PlayTime, RealTime
from .deal import Event
from .phases import Ended, Playing, Table
from .refusals import Cause, Detail, Refusal, StaleMove
from .seats import Person, Seat, Standing


def player_at(table: Table, person_id: int) -> tuple[Playing, Seat, Person]:
    """Refuses whoever is not in this running game."""
    seat = table.seat_of(person_id)
    if seat is None or seat.person is None:
        raise Refusal(Cause.NOT_YOUR_TABLE)
    table = table.as_playing()
    if not seat.is_present:
        raise Refusal(Cause.YOU_LEFT)
    return table, seat, seat.person


def attend(table: Table, person: Person, moment: RealTime) -> tuple[Playing, int]:
    """Note that the player is there, whatever comes of what they do. Gives their position too."""
    table, seat, known = player_at(table, person.id)
    language = person.client_language or known.client_language
    if (known.name, known.client_language) != (person.name, language):
        known = replace(known, name=person.name, client_language=language)
    position = table.position(seat)
    table = table.with_seat(replace(seat, person=known, acted_at=moment))
    return table.with_player(position, missed_throw_ins=0, may_be_absent=False), position


def play(
    table: Playing,
    position: int,
    bout: int,
    cards_seen: int,
    move: Move,
    now: PlayTime,
    rng: Random,
) -> Playing | Ended:
    """Make the move if it is legal in that bout, and is still what it was meant to be."""
    game = _game_in_bout(table, position, bout)
    if not _is_as_meant(table, cards_seen, move):
        raise StaleMove(Cause.TABLE_CHANGED)
    if reason := why_illegal(game, position, move):
        raise StaleMove(Cause.CAP_REACHED if reason == Reason.OVER_CAP else Cause.STALE)
    table = table.with_player(position, missed_turns=0)
    return flow.play(table, position, move, now, rng, by_person=True)


def pick_up(table: Playing, position: int, bout: int, card: Card, now: PlayTime) -> Playing:
    """The player has picked a card with several uses, and must be shown them."""
    if why_unplayable(_game_in_bout(table, position, bout), position, card):
        raise StaleMove(Cause.STALE)
    return timeouts.pause(table, position, now)


def explain(table: Playing, position: int, bout: int, card: Card) -> Refusal:
    """Why a card that was shown as unplayable is so."""
    game = _game_in_bout(table, position, bout)
    obstacle = why_unplayable(game, position, card)
    if obstacle is None or obstacle == Obstacle.NOT_IN_HAND:
        return StaleMove(Cause.TABLE_CHANGED)
    details: dict[str, Detail] = {"card": card, "trump": game.trump}
    details["ranks"] = tuple(sorted({other.rank for other in game.table_cards}))
    if game.unbeaten:
        attack = game.unbeaten[0]
        kind = "trump" if attack.suit == game.trump else "plain"
        details |= {
            "attack": attack,
            "suit": attack.suit,
            "kind": f"{kind}-ace" if attack.rank == ACE else kind,
        }
    return Refusal(Cause(obstacle), **details)


def require_pass_ahead(table: Playing, position: int, bout: int) -> None:
    game = _game_in_bout(table, position, bout)
    if not (table.pace.is_long and game.table and position in game.throwers):
        raise StaleMove(Cause.TABLE_CHANGED)


def pass_ahead(
    table: Playing, position: int, bout: int, is_on: bool, now: PlayTime, rng: Random
) -> Playing | Ended:
    """Pass on whatever else this bout brings, so that nobody waits hours for that."""
    require_pass_ahead(table, position, bout)
    return flow.advance(table.with_player(position, passes_ahead=is_on), now, rng)


def come_back(table: Playing, position: int, now: PlayTime, rng: Random) -> Playing | Ended:
    seat = table.seats[position]
    if seat.standing != Standing.AWAY:
        return table
    table = replace(table, active_at=now).with_seat(replace(seat, standing=Standing.SEATED))
    table = flow.noting(table.with_player(position, missed_turns=0), Event(position, "back"))
    return flow.advance(table, now, rng)


def _is_as_meant(table: Playing, cards_seen: int, move: Move) -> bool:
    """A lead never turns into a throw-in, nor a throw-in against a defender who came later."""
    game, authors = table.game, table.deal.authors
    if not move.cards:
        return cards_seen == len(game.table_cards)
    if move.kind == MoveKind.ATTACK and game.attacker in authors:
        return cards_seen > authors.index(game.attacker)
    return True


def _game_in_bout(table: Playing, position: int, bout: int) -> Game:
    if table.seats[position].standing == Standing.AWAY:
        raise StaleMove(Cause.YOU_ARE_AWAY)
    if table.game.bout != bout:
        raise StaleMove(Cause.BOUT_OVER)
    return table.game
