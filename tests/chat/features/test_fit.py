"""Every screen at its fullest, held to Telegram's limits and to a narrow phone."""

import itertools
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from durak_bot.chat import features
from durak_bot.chat.content import LABEL_ROOM
from durak_bot.chat.features import (
    board,
    bulletin,
    calls,
    coach,
    erasure,
    games,
    lessons,
    lobby,
    planning,
    questions,
    settings,
    standings,
    statistics,
    strangers,
    tournaments,
    welcome,
)
from durak_bot.chat.features import rules as rules_page
from durak_bot.chat.features.plan_words import Draft
from durak_bot.chat.registry import Listed, menu
from durak_bot.chat.samples import samples
from durak_bot.coach import Hint, Mistake, Reason, Why
from durak_bot.language.words import catalogues
from durak_bot.local_time import Day
from durak_bot.rules import (
    RULE_CHOICES,
    BoutEnd,
    Pair,
    Rules,
    format_cards,
    full_deck,
    parse_card,
    parse_move,
)
from durak_bot.sandbox.markup import parse, utf16_length
from durak_bot.screens import coaching
from durak_bot.service.agenda import State
from durak_bot.service.people.calls import Calling
from durak_bot.service.timing import Timing
from durak_bot.service.tournaments.entering import When
from durak_bot.table.clock import Pace
from durak_bot.table.deal import Event, PastBout
from durak_bot.table.ending import end
from durak_bot.table.flow import BOUTS_KEPT
from durak_bot.table.kinds import Search, StrangersTable, TournamentTable
from durak_bot.table.outcome import FoolCount, RatingChange, Score
from durak_bot.table.previews import previews
from durak_bot.table.rating import Career, Duel, Rating
from durak_bot.table.seats import Person, Standing
from durak_bot.table.venue import Venue
from durak_bot.table.view import shared_view
from durak_bot.tournament.seasons import Evening, Season
from durak_bot.tournament.state import Entrant, Now, Stage, Tournament
from simulation.arena import Player
from simulation.recording import record_game
from tests.chat.features.scenes import buttons, hand_of, seen
from tests.rules.book import play, position
from tests.table.tables import LIMITS, changing, lobby_of, table_of

features.declare_all()

BOT = "b" * 32
BIG = {"id": 10**15 - 1, "venue": Venue(-1, title="𞤀" * 128)}
ODD_RULES = Rules(52, "anyone", "neighbours", True, False, True, False, False)
# Two UTF-16 units a letter, right to left, all alike, and with every character to be escaped.
NAMES = {
    "widest": ["𞤀" * 64] * 8,
    "markup": ["<b>&a.bc/x@y#z</i>"] * 8,
    "plain": ["Alexandria"] * 8,
}


def crowded(game, names):
    tens = (Pair(parse_card("10H"), parse_card("10S")),) * 6
    events = Event(2, "back"), Event(1, "throw_in", parse_move("attack 10H 10D 10C"), True)
    bouts = tuple(PastBout(n, BoutEnd(2, False, tens), (0, 1) * 3) for n in range(BOUTS_KEPT))
    table = table_of(game, names, events, bouts, **BIG)
    for place, seat in enumerate(table.seats):
        table = changing(table, place, person=replace(seat.person, pictures=True))
    if game.is_over:
        counts = tuple((seat.key, FoolCount(9999, 99999)) for seat in table.seats)
        ratings = tuple((seat.key, RatingChange(9999, -999, True)) for seat in table.seats)
        return replace(table, fool_counts=counts, ratings=ratings)
    return table.with_player(game.players - 1, stop_vote_bout=game.bout)


def game_screens(words, names):
    cards = full_deck(52)
    heap = position(format_cards(cards[:45]), *map(str, cards[45:]), deck_size=52, teams=True)
    heap = replace(heap, bout=99999)
    transfer = play(position("10H 6C", "10S 10D 10C", "7C 8C 9C JC", transfer=True), "0 attack 10H")
    full = replace(heap, table=(Pair(cards[32], cards[33]),) * 5 + (Pair(cards[34]),))
    over = replace(heap, is_over=True, fools=(0, 2, 4, 6), out=frozenset({1, 3, 5, 7}))
    for game in (heap, transfer, full, replace(full, taking=True), over):
        table = crowded(game, names)
        yield board.board(words, seen(table), BOT)
        yield from (hand_of(table, seat, words.language) for seat in (0, 1))
        if game.is_over:
            yield board.result(words, seen(table))
        else:
            yield from dialog_screens(words, table)
    table = crowded(transfer, names)
    yield hand_of(table, 1, words.language, choosing=parse_card("10S"))
    yield hand_of(changing(table, 1, standing=Standing.AWAY), 1, words.language)
    yield board.nudge(words, seen(table), 0, BOT)


def dialog_screens(words, table):
    view, foreseen = shared_view(table, LIMITS), previews(table, table.seats[0])
    for kind in ("menu", "leave", "kick", "stop"):
        yield from (questions.question(words, view, kind, foreseen, 0, bot) for bot in (BOT, None))
    yield games.which_table(words, [view] * 20, "leave")


def lobby_screens(words, names):
    for venue in (BIG["venue"], None):
        for rules in (Rules(), ODD_RULES, Rules(24, teams=True)):
            table = lobby_of([*names[:4], None, None, None], rules=rules, **BIG | {"venue": venue})
            table = changing(
                changing(table, 1, standing=Standing.HELD), 2, standing=Standing.INVITED
            )
            table = changing(changing(table, 4, level="easy"), 5, level="master")
            for page in ("seats", "rules", "fine", "order"):
                yield lobby.lobby(words, shared_view(table, LIMITS), BOT, page)
    yield lobby.lobby(words, seen(end(table, "stopped")), BOT)


def company_screens(words, names):
    friends = lobby_of([*names[:3], None], **BIG | {"venue": None})
    for seat in (0, 1):
        yield lobby.lobby(words, seen(friends, seat), BOT, ticket="9" * 15 + "-" + "x" * 20)
    full = lobby_of([names[0], *[None] * 5], venue=None)
    yield from (lobby.lobby(words, seen(full, 0), BOT, page) for page in ("seats", "rules"))
    alone = lobby_of([names[0], None], venue=None)
    yield lobby.lobby(words, seen(alone, 0), BOT, ticket="1-x")
    waiting = lobby_of(names[:1], venue=None, kind=Search(), offers_computer=True)
    for table in (waiting, end(waiting, "idle"), replace(waiting, kind=StrangersTable())):
        yield lobby.lobby(words, seen(table, 0), BOT)
    yield strangers.which_game(words)
    slow = table_of(play(position("6H 6C", "7H 8H"), "0 attack 6H"), names, pace=Pace.DAY, **BIG)
    for is_on in (False, True):
        yield hand_of(slow.with_player(0, passes_ahead=is_on), 0, words.language)
    yield games.games(
        words, [(State.TURN, seen(crowded(position(*["6H"] * 6), names), 0))] * 20, []
    )
    yield games.invitation(words, seen(friends, 0), BIG["id"])
    group = -(10**15) + 1, BIG["venue"].title
    yield calls.choices(words, "", BOT, must_start=True)
    yield calls.subscriptions(words, [(group[0], "W" * 128)] * 50)
    calling = Calling(lobby_of(names[:1], **BIG), Venue(group[0], title=group[1]), names[0], [])
    yield from (calls.call(words, calling, "", every) for every in (True, False))


def tournament_screens(words, names):
    zone, people = "America/Los_Angeles", [Person(n, names[n % 8]) for n in range(256)]
    entrants = tuple(
        Entrant(p.id, p, points=216, games=9, fools=9, table_id=1, table_number=64) for p in people
    )
    usual = {"rules": ODD_RULES, "pace": Pace.NORMAL, "rounds": 9, "since": 0}
    for stage, wait in itertools.product(Stage, (0, 600, 86400)):
        evening = Tournament(**BIG, **usual, stage=stage, wait=wait, round=1, entrants=entrants)
        evening = replace(evening, zone=zone).with_plan(
            starts_at=2e9, weekly=3000, was_put_off=True
        )
        yield bulletin.bulletin(
            words, evening, Timing(), Now(0, 2e9), bulletin.Links(BOT, "x" * 45, None)
        )
    draft = Draft(
        dict(ODD_RULES.differences(), pace=Pace.NORMAL), 9, When(0, Day("date", 1231), 1439, True)
    )
    yield planning.which_zone(
        words, 2e9, "", lambda n: tournaments.open_in_zone(10**15 - 1, n, str(draft))
    )
    yield planning.which_day(words, BIG["id"], zone, 2e9)
    yield planning.which_hour(words, BIG["id"], zone, 2e9, 0)
    yield planning.which_minute(words, BIG["id"], zone, 2 * 10**9, 0)
    yield from (standings.page(words, evening, 0, 200), tournaments.check_in(words, evening))
    evenings = tuple(Evening(BIG["id"], 2e9) for _ in range(40))
    yield statistics.top_of_season(
        words, Season(24_320, zone, entrants, evenings, True, 24_308, 24_322)
    )
    yield from (standings.podium(words, evening), tournaments.confirm_end(words, evening))
    over = crowded(
        replace(position("6H", "7H", "8H"), is_over=True, fools=(0,), out=frozenset({1, 2})), names
    )
    over = changing(
        replace(over, kind=TournamentTable(BIG["id"], 1, 9, 0)), 1, standing=Standing.AWAY
    )
    yield from (hand_of(over, seat, words.language) for seat in (0, 1))


def other_screens(words, names):
    for pace in Pace:
        for name, values in RULE_CHOICES.items():
            rules, limits = Rules(**{name: values[-1]}), Timing().limits(pace)
            if not pace.is_long:
                yield settings.group_settings(words, rules, limits, True, True)
            yield settings.group_fine_print(words, rules, limits)
            yield rules_page.how_to_play(words, rules, limits)
    for is_on in (True, False):
        preferences = dict.fromkeys(get_args(settings.Preference), is_on)
        yield settings.personal_settings(words, Person(1, names[0], **preferences))
    for in_private in (True, False):
        yield welcome.help_page(
            words,
            BOT,
            in_private,
            menu(words, Listed.IN_PRIVATE if in_private else Listed.IN_GROUPS),
        )
    yield from (lessons.lesson(words, number) for number in range(len(lessons.PAGES)))
    yield erasure.confirm_forget(words)
    scores = [Score(names[0], kind, *[99999] * 9) for kind in (False, True)]
    career = Career(Rating(games=1), (1500, 9999), 0, 99999, 99999, -9999)
    duel = names[1], Duel(99999, (99999, 99999), (99999, 99999))
    record = statistics.record(
        words, Person(1, names[0]), scores, career, False, duel, is_full=True
    )
    yield statistics.record(words, Person(10**15, names[0]), scores, career, False, duel)
    yield welcome.with_way_on(words, record, f"@{BOT}")
    yield statistics.top_fools(words, scores * 15)
    yield statistics.top_rated(words, [(names[0], career)] * 15)


def coach_screens(words, names):
    alone = changing(table_of(position("6H 7H", "8H 9H")), 1, person=None, level="master")
    for pictures in (False, True):
        person = replace(alone.seats[0].person, pictures=pictures)
        yield hand_of(changing(alone, 0, person=person), 0, words.language)
    record = record_game([Player("easy").choose] * 8, ODD_RULES, Random(1))
    table, bouts = seen(crowded(record.replay(), names), 0), record.bouts()
    yield from (coach.bout_page(words, table, bouts, n + 1, range(999)) for n in range(len(bouts)))
    move = record.moves[0][1]
    mistakes = [Mistake(1, move, move, False, Reason(why, (), 1), 0.1) for why in Why]
    yield from (coach.review(words, table, record, mistakes, n + 1) for n in range(len(Why)))
    yield coach.no_mistake(words, table, has_moved=True)
    yield coach.review_failed(words, table.id)


@pytest.fixture(params=catalogues())
def words(request):
    return catalogues()[request.param]


def every_screen(words, names):
    kinds = (
        game_screens,
        lobby_screens,
        company_screens,
        tournament_screens,
        other_screens,
        coach_screens,
    )
    rehearsed = samples(words, BOT, 1, "https://bot.example.org/live").values()
    return [*rehearsed, *(screen for kind in kinds for screen in kind(words, names))]


@pytest.mark.parametrize("names", ["widest", "markup"])
def test_every_screen_is_within_telegrams_limits(words, names):
    for screen in every_screen(words, NAMES[names]):
        assert utf16_length(parse(screen.text, "HTML")[0]) <= 4096
        if screen.scene:
            assert utf16_length(parse(screen.caption, "HTML")[0]) <= 1024
        assert len(buttons(screen)) <= 100
        assert all(len(b.data.encode()) <= 64 for b in buttons(screen) if b.data)


def test_no_label_is_cut_off_on_a_narrow_phone(words):
    rows = {row for screen in every_screen(words, NAMES["plain"]) for row in screen.keyboard}
    assert {b.label for row in rows for b in row if len(b.label) > LABEL_ROOM[len(row)]} == set()


def test_every_hint_fits_the_answer_to_a_tap(words):
    table = seen(crowded(position("6H 7H", "8H 9H"), NAMES["plain"]), 0)
    move, cards = parse_move("attack 10H 10D 10C 10S"), full_deck(52)[32:38]
    for why in Why:
        assert utf16_length(coaching.hint(words, table, Hint(move, Reason(why, cards, 1)))) <= 200
