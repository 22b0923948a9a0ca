"""What holds at the end of every game, however its people behaved."""

import html
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from durak_bot.chat.features import board, hand
from durak_bot.language.words import words_for
from durak_bot.live import frames
from durak_bot.screens import endings
from durak_bot.screens.narration import Narrator
from durak_bot.service import locking
from durak_bot.service.admin import bans
from durak_bot.service.people import leaving, stats
from durak_bot.table import departures
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.phases import Playing, Status
from durak_bot.table.previews import previews
from durak_bot.table.rating import Rating, rated
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import ComeBack, GiveUp, Kick, Stop
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Standing
from durak_bot.table.verdict import Fate, fools_of, verdict
from tests.service.evenings import KINDS, MISHAPS, dealt, played_on

WORDS = words_for("en")


class Game:
    """A game on the service, with what each question foretold."""

    def __init__(self, club, seed):
        self.club, self.seed, self.rng = club, seed, Random(seed)
        self.asleep, self.happened, self.foretold = set(), set(), {}

    async def play(self):
        table = dealt(self.seed)
        self.people = {i: seat.person for i, seat in enumerate(table.seats) if seat.person}
        for person in self.people.values():
            await self.club.perform(locking.sign_up(Actor(person)))
        table = await self.club.perform(lambda work: work.save(table))
        while table.is_open:
            if self.rng.random() < 0.7:
                await self.mishap(table)
            table = await self.club.perform(self.some_moves(table.id))
        return await self.club.table(table.id)

    def some_moves(self, table_id):
        async def action(work):
            table = played_on(await work.table(table_id), self.asleep, self.rng.randrange(1, 16))
            return await work.save(table)

        return action

    async def mishap(self, table):
        (kind,) = self.rng.choices(list(MISHAPS), list(MISHAPS.values()))
        position = self.rng.choice(list(self.people))
        if kind == "kick" and table.host:
            position = table.position(table.host)
        seat, actor = table.seats[position], Actor(self.people[position])
        told = previews(table, seat)
        try:
            if kind == "sleep":
                self.asleep.add(position)
            elif kind == "return":
                self.asleep.discard(position)
                await self.club.submit(actor, ComeBack(table.id))
            elif kind == "give up":
                await self.club.submit(actor, GiveUp(table.id))
                await self.hold_to(told.giving_up, table.id)
            elif kind == "kick" and told.kicks:
                key = table.seats[told.kicks[0].position].key
                await self.club.submit(actor, Kick(table.id, key))
                await self.hold_to(told.kicks[0], table.id)
            elif kind == "stop":
                after = await self.club.submit(actor, Stop(table.id))
                assert after.is_open == told.stop_takes_another
                assert after.is_open or verdict(after) == told.stop
            elif kind in ("block", "erase", "ban"):
                person_id = actor.person.id
                ways = {"block": leaving.lose(person_id), "ban": bans.ban(person_id)}
                await self.club.perform(ways.get(kind) or leaving.forget(actor))
            else:
                return
        except Refusal:
            return
        self.happened.add(kind)

    async def hold_to(self, departure, table_id):
        assert (await self.club.table(table_id)).is_open != departure.ends_game
        self.foretold[departure.position] = departure.placing


def rating_changes(table):
    """As they would be among newcomers."""
    after = rated([Rating()] * len(table.seats), verdict(table), table.rules, {})
    return {position: rating.number - Rating().number for position, rating in after.items()}


async def check_totals(club, table):
    changes, group_id = rating_changes(table), table.venue and table.venue.group_id
    for position, (seat, placing) in enumerate(zip(table.seats, verdict(table), strict=True)):
        if seat.person:
            counted = placing.is_tallied, placing.is_fool, placing.fate == Fate.GAVE_UP
            assert await club.score(Actor(seat.person)) == counted
            career = await stats.career_of(club.service, seat.person.id, group_id)
            assert (career and career.rating.number - 1500) == changes.get(position)
            assert bool(career) == placing.is_rated


def check_screens(club, table):
    judged, seen = verdict(table), club.service.view(table)
    screen = (
        board.result(WORDS, seen)
        if table.status == Status.FINISHED
        else board.board(WORDS, seen, "bot")
    )
    told = Narrator(WORDS, seen)
    page = frames.public_state(told) | frames.tales(told) | frames.own_state(told, None)
    headline = " ".join(page["result"]["verdict"])
    assert all(line in frames.plain(screen.text) for line in page["result"]["verdict"])
    for position, (seat, placing) in enumerate(zip(table.seats, judged, strict=True)):
        assert (page["seats"][position]["role"] == "fool") == placing.is_fool
        if seat.person is None:
            continue
        name, own = seat.person.name, club.service.view(table, seat)
        assert (name in headline) == placing.is_fool
        text = html.unescape(hand.hand(WORDS, own).text)
        if seat.standing == Standing.KICKED and table.venue:
            assert ("counts as being the durak" in text) == placing.is_fool
        elif table.status == Status.FINISHED:
            assert ("doesn't count for you" in text) != placing.is_tallied
            assert ("Rating " in text) == placing.is_rated
            details = map(html.unescape, endings.tally_lines(Narrator(WORDS, own)))
            (line,) = (line for line in details if line.startswith(f"{name}: "))
            assert line.startswith(f"{name}: {int(placing.is_fool)} of 1") == placing.is_tallied
            assert line.endswith("not counted") != placing.is_tallied
            change = rating_changes(table).get(position)
            assert (f"{1500 + (change or 0)}?" in line) == placing.is_rated


def check_order(table):
    judged, changes = verdict(table), rating_changes(table)
    for one, other in permutations(changes, 2):
        if judged[one].place == judged[other].place:
            assert changes[one] == changes[other]
        elif judged[one].is_ahead_of(judged[other]):
            assert changes[one] > changes[other]
    for position in fools_of(judged):
        assert changes.get(position, 0) <= 0 and not judged[position].points
    for one, other in permutations(judged, 2):
        if one.points is not None and one.is_ahead_of(other) and not one.is_fool:
            assert one.points > other.points


@pytest.mark.sqlite_only
@pytest.mark.long
async def test_screens_totals_and_questions_agree_with_the_verdict(club):
    met = Counter()
    for seed in range(240):
        game = Game(club, seed)
        table = await game.play()

        await check_totals(club, table)
        check_screens(club, table)
        for position, told in game.foretold.items():
            placing = verdict(table)[position]
            assert not told.is_fool or (placing.is_fool, placing.is_rated) == (True, told.is_rated)
        # No tournament is stored beside a round's table, which therefore was not scored.
        if isinstance(table.kind, TournamentTable):
            table = replace(table, kind=replace(table.kind, is_scored=True))
        check_order(table)

        places = [placing.place for placing in verdict(table) if placing.fate == Fate.STAYED]
        met.update({*game.happened, *(placing.fate for placing in verdict(table)), table.status})
        met["tie"] += len(set(places)) < len(places) and not table.rules.teams
    assert min(met[each] for each in (*MISHAPS, *Fate, "finished", "closed", "tie")) >= 3, met


def worth(table, position):
    placing = verdict(table)[position]
    return not placing.is_fool, rating_changes(table).get(position, 0), placing.points or 0


def is_no_better(one, other):
    return all(own <= its for own, its in zip(one, other, strict=True))


def as_the_fool(table, position):
    """The same game, had this person stayed and been left with the cards."""
    outcome, side = table.outcome, table.rules.side
    stayed = [i for i in range(len(table.seats)) if side(i) == side(position)]

    def others(positions):
        return tuple(i for i in positions if i != position)

    lost = replace(
        outcome,
        fools=tuple(stayed),
        forfeits=others(outcome.forfeits),
        absent=others(outcome.absent),
        closure=None,
        was_played=True,
    )
    return replace(table, outcome=lost)


@pytest.mark.parametrize("kind", KINDS)
def test_nobody_does_better_by_leaving_stalling_or_kicking_than_by_losing(kind):
    tried = Counter()
    for seed in range(KINDS.index(kind), 360, len(KINDS)):
        rng = Random(seed)
        table = played_on(dealt(seed), steps=rng.randrange(8, 50))
        if not table.is_open or len(holders := table.people_with_cards) < 1:
            continue
        seat = rng.choice(holders)
        position = table.position(seat)

        left = played_on(departures.leave(table, seat.person.id, 0, rng))
        if position in left.forfeits:
            assert is_no_better(worth(left, position), worth(as_the_fool(left, position), position))
            tried["leaving"] += 1

        while table.is_open and table.seats[position].standing != Standing.AWAY:
            table = played_on(table, {position}, steps=1)
        stalled = played_on(table, {position})
        if verdict(stalled)[position].fate == Fate.ABSENT:
            lost = as_the_fool(stalled, position)
            assert is_no_better(worth(stalled, position), worth(lost, position))
            tried["stalling"] += 1

        if (
            isinstance(table, Playing)
            and table.kind.has_host
            and not table.is_paused
            and seat.key in [s.key for s in table.people_with_cards]
        ):
            host = table.position(table.host)
            kicked = played_on(departures.kick(table, Actor(table.host.person), seat.key, 0, rng))
            assert is_no_better(worth(kicked, host), worth(stalled, host)), seed
            assert verdict(kicked)[position].is_fool
            tried["kicking"] += 1

    assert tried["leaving"] > 10 and tried["stalling"] > 3, tried
    assert tried["kicking"] > 3 or kind in ("strangers", "tournament"), tried
