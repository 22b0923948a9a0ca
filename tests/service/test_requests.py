"""A request is the same from any front end, and a view offers just those that are accepted."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from durak_bot.service import agenda, requests
from durak_bot.service.agenda import State
from durak_bot.service.feed import Change
from durak_bot.service.seating import opening, pairing
from durak_bot.table import requests as asking
from durak_bot.table.phases import Status
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import DealCards, Join, Play, SetRule
from durak_bot.table.rights import Membership, Via
from durak_bot.table.seats import Standing
from durak_bot.tournament import requests as running
from durak_bot.tournament.requests import Enter, StartTournament
from durak_bot.tournament.state import Stage
from tests.rules.book import position
from tests.service.club import DAD, IRA, MUM, NINA, OLEG, PEOPLE, refusal
from tests.service.evenings import played_on
from tests.table.tables import FAMILY, changing

DADS_PAGE = replace(DAD, via=Via.PAGE)


async def test_a_page_joins_a_groups_lobby_changes_its_rules_as_host_and_deals(club):
    lobby = await club.open(MUM, venue=FAMILY)
    await club.submit(DADS_PAGE, Join(lobby.id))
    await club.submit(IRA, Join(lobby.id))
    transfer = SetRule(lobby.id, "transfer", "yes")
    assert await refusal(club.submit(DADS_PAGE, transfer)) == Cause.HOST_ONLY

    await club.submit(MUM, asking.Leave(lobby.id))
    await club.submit(DADS_PAGE, transfer)
    table = await club.submit(DADS_PAGE, DealCards(lobby.id, without_unconfirmed=False))

    assert table.game.rules.transfer and [seat.person.name for seat in table.seats] == [
        "Dad",
        "Ira",
    ]


async def test_a_page_enters_and_starts_a_tournament(club):
    opened = await club.tournament(MUM, IRA, OLEG, NINA)
    await club.submit(DAD, Enter(opened.id))  # so that the bot may write to him
    await club.submit(DADS_PAGE, running.Withdraw(opened.id))
    await club.submit(DADS_PAGE, Enter(opened.id))
    club.memberships[FAMILY.group_id, DAD.person.id] = Membership.ADMIN

    started = await club.submit(DADS_PAGE, StartTournament(opened.id))

    assert started.stage == Stage.ROUND and started.entrant_of(DAD.person.id).table_id


@pytest.mark.parametrize("membership", [Membership.GONE, Membership.UNCONFIRMED])
async def test_a_page_is_refused_in_a_group_that_its_person_is_not_in(club, membership):
    lobby, tournament = await club.open(MUM, venue=FAMILY), await club.tournament(IRA)
    club.memberships[FAMILY.group_id, DAD.person.id] = membership

    for request in (
        Join(lobby.id),
        SetRule(lobby.id, "transfer", "yes"),
        DealCards(lobby.id, True),
        Enter(tournament.id),
        StartTournament(tournament.id),
    ):
        assert await refusal(club.submit(DADS_PAGE, request)) == Cause.NOT_IN_GROUP
    assert await club.table() == lobby


async def test_the_agenda_has_a_turn_first_and_the_feed_names_whose_it_has_changed(club):
    lobby, heard = await club.open(MUM, DAD), []
    tournament = await club.tournament(MUM)
    with club.service.feed.followed_by(heard.append):
        game = await club.deal(MUM, IRA, venue=FAMILY)
    mover = game.seats[game.game.attacker].person

    mums, movers = [await agenda.of(club.service, person.id) for person in (MUM.person, mover)]

    assert [table.id for table in mums.tables] == [game.id, lobby.id]
    assert [t.id for t in mums.tournaments] == [tournament.id] and movers.entries[
        0
    ].state == State.TURN
    assert isinstance(heard[-1], Change) and set(heard[-1].people) == {1, 3}


class Undone(Exception):
    pass


async def is_accepted(club, actor, request):
    """The service really carries it out, in a transaction that is then undone."""
    try:
        async with club.service.transaction(None) as transaction:
            await transaction.run(requests.action_for(actor, request))
            raise Undone
    except Refusal:
        return False
    except Undone:
        return True


def some_requests(table, rng):
    """Of every kind, whatever the table's phase."""
    kinds = (kind for kind in asking.BY_VERB.values() if issubclass(kind, asking.TableRequest))
    for kind in kinds:
        if kind is asking.Kick:  # its own variants leave out those who are there
            yield from (kind(table.id, seat.key) for seat in table.seats)
        elif kind.phases:
            variants = list(kind.variants(table))
            yield from rng.sample(variants, min(len(variants), 2))


async def some_table(club, seed):
    """Of any kind, with people and a group of its own."""
    people = [replace(a, person=replace(a.person, id=10 * seed + a.person.id)) for a in PEOPLE]
    venue, kind = replace(FAMILY, group_id=-1 - seed), seed % 6
    people = [await club.at(venue, actor) for actor in people]
    if kind == 0:
        lobby = (await club.perform(opening.open_table(people[0], None, {}))).table
        await club.submit(people[0], DealCards(lobby.id, without_unconfirmed=False))
        return await club.arrange(position("6H 7H 8H", "9H 10H JH"), lobby.id)
    if kind == 1:
        return [await club.perform(pairing.seek(actor, "classic")) for actor in people[:2]][-1]
    if kind == 2:
        tournament = await club.tournament(*people[:4], venue=venue)
        started = await club.submit(people[0], StartTournament(tournament.id))
        return await club.table(*started.tables)
    if kind == 3:
        return await club.open(*people[:3])
    return await club.open(*people[:3], venue=venue, **({"pace": "24h"} if kind == 5 else {}))


def stir(table, rng):
    if table.status != Status.PLAYING:
        return table
    table = played_on(table, steps=rng.choice((1, 2, 5, 400)))
    if table.status == Status.PLAYING and rng.random() < 0.4:
        return changing(table, table.position(rng.choice(table.people)), standing=Standing.AWAY)
    return table


@pytest.mark.sqlite_only
async def test_a_view_offers_exactly_the_requests_that_the_service_accepts(club):
    offered_once, refused_once = Counter(), Counter()
    for seed in range(12):
        rng, table = Random(seed), await some_table(club, seed)
        for _ in range(6):
            choices = []
            for seat in (seat for seat in table.seats if seat.person):
                actor = replace(MUM, person=seat.person)
                actor = await club.at(table.venue, actor) if table.venue else actor
                view = club.service.view(table, seat)
                for request in some_requests(table, rng):
                    is_offered = request in view.actions
                    assert await is_accepted(club, actor, request) == is_offered, (seed, request)
                    (offered_once if is_offered else refused_once)[request.verb] += 1
                for move in view.moves[:2]:
                    play = Play(table.id, view.game.bout, len(view.game.table_cards), move)
                    assert await is_accepted(club, actor, play)
                choices += [(actor, r) for r in view.actions if r.verb in MOVING_ON]
            if not choices:
                break
            actor, request = rng.choice(choices)
            table = await club.submit(actor, request)
            if request.verb == "rematch" and rng.random() < 0.5:
                table = await club.table(request.table_id)  # which now invites the others
            if table.is_open:
                table = await club.perform(lambda work, t=table, r=rng: saved(work, stir(t, r)))

    assert set(refused_once) >= set(offered_once) >= set(refused_once) - NEVER_TO_A_PLAYER


MOVING_ON = {"deal", "computer", "give_up", "stop", "rematch", "kick", "keep", "join", "decline"}
NEVER_TO_A_PLAYER = {"instead"}  # no search is left waiting here


async def saved(work, table):
    await work.table(table.id)
    return await work.save(table)


@pytest.mark.parametrize("entrants", [3, 4])
async def test_so_does_a_tournament(club, entrants):
    tournament = await club.tournament(*PEOPLE[:entrants])
    club.memberships[FAMILY.group_id, NINA.person.id] = Membership.ADMIN
    for _ in range(2):
        for actor in [await club.at(FAMILY, person) for person in PEOPLE]:
            offers = running.offered(tournament, actor, club.service.clock.now())
            for request in running.every_request(tournament):
                assert await is_accepted(club, actor, request) == (request in offers), request
        if entrants == 4 and tournament.stage == Stage.SIGN_UP:
            tournament = await club.submit(MUM, StartTournament(tournament.id))
