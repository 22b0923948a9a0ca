"""Tables made by hand, with no store."""

from dataclasses import replace
from random import Random

import pytest

from durak_bot.rules import Rules, full_deck, parse_move
from durak_bot.service.timing import Timing
from durak_bot.table import flow
from durak_bot.table.clock import Pace
from durak_bot.table.deal import Deal
from durak_bot.table.kinds import FriendsTable, GroupTable
from durak_bot.table.outcome import Outcome
from durak_bot.table.phases import Ended, Lobby, Player, Playing
from durak_bot.table.refusals import Refusal
from durak_bot.table.rights import Actor, Membership, Via
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin, Venue

NAMES = ("Mum", "Dad", "Ira", "Oleg", "Nina", "Petro", "Anna", "Yuri")
FAMILY = Venue(-1, title="Family")
LIMITS = Timing().limits(Pace.NORMAL)


def lobby_of(names, auto_pass=True, **fields):
    """A name of None seats a computer. People's ids count from 1, and seat keys from 0."""
    seats = tuple(
        Seat(key, level="normal")
        if name is None
        else Seat(key, Person(key + 1, name, reachable=True, auto_pass=auto_pass))
        for key, name in enumerate(names)
    )
    usual = {"id": 1, "venue": FAMILY, "origin": Origin.OPENED, "rules": Rules(), "host_key": 0}
    usual |= {"pace": Pace.NORMAL, "seats": seats, "active_at": 0.0, "next_key": len(seats)}
    usual["kind"] = GroupTable() if fields.get("venue", FAMILY) else FriendsTable()
    return Lobby(**usual | fields)


def table_of(game, names=NAMES, events=(), bouts=(), auto_pass=False, **fields):
    """A table with this game on it, at time 0. Nobody is passed for, unless `auto_pass` says so."""
    lobby = lobby_of(names[: game.players], auto_pass, rules=game.rules, **fields)
    deal = Deal(
        (),
        None,
        game,
        events=tuple(events),
        bouts=bouts,
        authors=(game.attacker,) * len(game.table),
        going_out=(tuple(sorted(game.out)),) if game.out else (),
    )
    table = lobby.become(Playing, deal=deal, players=(Player(),) * game.players)
    return flow.advance(table, 0.0, Random(0))


def moved(table, *moves):
    for line in moves:
        seat, move = line.split(maxsplit=1)
        table = flow.play(table, int(seat), parse_move(move), 0, Random(0), by_person=True)
    return table


def changing(table, position, **changes):
    """The table with one of its seats changed."""
    return table.with_seat(replace(table.seats[position], **changes))


def with_position(table, game, now):
    """A running table with this position on it. Cards that it does not name are discarded."""
    held = {*game.stock, *game.table_cards}.union(*game.hands)
    game = replace(game, discard=frozenset(full_deck(game.rules.deck_size)) - held)
    going_out = (tuple(sorted(game.out)),) if game.out else ()
    deal = replace(
        table.deal,
        game=game,
        events=(),
        authors=(game.attacker,) * len(game.table),
        going_out=going_out,
    )
    players = tuple(replace(player, turn=None) for player in table.players)
    return flow.advance(replace(table, deal=deal, players=players), now, Random(0))


def ended(count, going_out=(), fools=(), forfeits=(), rules=None, **outcome):
    lobby = lobby_of(NAMES[:count], rules=rules or Rules())
    return lobby.become(Ended, outcome=Outcome(going_out, fools, forfeits, **outcome))


def actor(person_id, is_admin=False):
    """With `is_admin` None, that is not known yet."""
    rank = {True: Membership.ADMIN, False: Membership.MEMBER, None: Membership.SEEN}[is_admin]
    return Actor(Person(person_id, "Somebody"), Via.GROUP_CHAT, {FAMILY.group_id: rank})


def refusal(change, *arguments):
    """Why the change is refused."""
    with pytest.raises(Refusal) as caught:
        change(*arguments)
    return caught.value.cause
