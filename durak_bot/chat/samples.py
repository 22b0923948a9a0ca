"""One of each of the chat's screens. Their buttons name table 0, which never exists."""

import time
from dataclasses import replace
from random import Random

from durak_bot.coach import Mistake, Reason, Why, puzzle
from durak_bot.coach.exercises import Attempt, Exercise
from durak_bot.language.words import Words
from durak_bot.local_time import UTC, month_of
from durak_bot.rules import Record, Rules
from durak_bot.service.agenda import State
from durak_bot.service.people.calls import Calling
from durak_bot.service.people.history import PastGames, Played
from durak_bot.service.seating.invitations import Friend
from durak_bot.service.timing import Timing
from durak_bot.table import flow, starting
from durak_bot.table.clock import Pace, PlayTime
from durak_bot.table.outcome import Score
from durak_bot.table.phases import Lobby, Playing, Table
from durak_bot.table.practice import Practice
from durak_bot.table.previews import previews
from durak_bot.table.rating import Career
from durak_bot.table.requests import AskAgain
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin, Venue
from durak_bot.table.view import TableView, table_view
from durak_bot.tournament.seasons import Season
from durak_bot.tournament.state import Entrant, Now, Stage, Tournament

from .content import Content
from .features import (
    board,
    bulletin,
    calls,
    challenges,
    coach,
    erasure,
    fair_deal,
    games,
    hand,
    lessons,
    lobby,
    owner,
    past_games,
    planning,
    play_again,
    practice,
    questions,
    rules,
    settings,
    standings,
    statistics,
    strangers,
    tournaments,
    welcome,
)
from .registry import Listed, menu

Screens = dict[str, Content]
LIMITS, NOW, GROUP = Timing().limits(Pace.NORMAL), PlayTime(0), Venue(-1, title="Group")


def samples(words: Words, bot: str, person_id: int, live_url: str | None) -> Screens:
    """By what each is. `person_id` is who gets mentioned."""
    names = enumerate(("Player", "Игрок"))
    people = [Person(person_id + key, name, reachable=True) for key, name in names]
    seats = [Seat(key, person) for key, person in enumerate(people)]
    waiting = starting.start(seats, Rules(), Pace.NORMAL, GROUP, Origin.OPENED, NOW, Random(1))
    dealt = starting.deal(waiting.as_lobby(), NOW, Random(1)).as_playing()
    return {
        **_of_no_table(words, bot, people[0], live_url),
        **_before_the_deal(words, bot, waiting.as_lobby()),
        **_in_play(words, bot, dealt, live_url),
        **_after_the_game(words, bot, dealt),
        **_of_a_group(words, bot, people),
    }


def _of_no_table(words: Words, bot: str, person: Person, live_url: str | None) -> Screens:
    line, attempt = words.html("challenge-heading"), Attempt(Exercise.of_puzzle(puzzle(1)))
    return {
        "welcome": welcome.welcome(words, bot, live_url=live_url),
        "group's greeting": welcome.greeting(words, line, bot),
        "offer of a table": welcome.new_table_offer(words, line),
        "ways to play": welcome.ways_to_play(words, line, bot),
        "help": welcome.help_page(words, bot, True, menu(words, Listed.IN_PRIVATE)),
        "rules": rules.how_to_play(words, Rules(), LIMITS),
        "lesson": lessons.lesson(words, 2),
        "puzzle": practice.page(words, Practice("p0", attempt, person, puzzle(1))),
        "group's puzzle": practice.post(words, puzzle(1), [person.name]),
        "confirmation": lessons.confirmation(words, line),
        "own settings": settings.personal_settings(words, person),
        "choice of a search": strangers.which_game(words),
        "friends to ask": play_again.friends_to_ask(words, [Friend(person.name, AskAgain(0, 0))]),
        "question before erasing": erasure.confirm_forget(words),
        "erased": erasure.forgotten(words),
        "chart": owner.chart(words, [(0, 2, 1, 3)], []),
    }


def _before_the_deal(words: Words, bot: str, table: Lobby) -> Screens:
    own, private = _view(table, table.seats[0]), _view(replace(table, venue=None), table.seats[0])
    return {
        "lobby": lobby.lobby(words, _view(table), bot),
        "lobby by invitation": lobby.lobby(words, private, bot, ticket="0-x", has_inline=True),
        "search": strangers.waiting(words, private),
        "challenge": challenges.scoreboard(words, own, bot, None, []),
        "request to play": play_again.request_to_play(words, private),
        "invitation": games.invitation(words, private, 0),
        "call": calls.call(words, Calling(table, GROUP, own.seats[0].name, []), "", True),
    }


def _in_play(words: Words, bot: str, table: Playing, live_url: str | None) -> Screens:
    seat = table.seats[table.game.attacker]
    own, public = _view(table, seat), _view(table)
    return {
        "hand with a deadline": hand.hand(words, own, deadline=time.time() + 60, live_url=live_url),
        "hand as a picture": hand.hand(words, replace(own, pictures=True)),
        "board": board.board(words, public, bot),
        "mention": board.nudge(words, public, 0, bot),
        "question": questions.question(words, own, "leave", previews(table, seat), seat.key, None),
        "list of games": games.games(words, [(State.TURN, own)], []),
        "choice of a table": games.which_table(words, [own], "leave"),
    }


def _after_the_game(words: Words, bot: str, dealt: Playing) -> Screens:
    table = flow.play_out(dealt, NOW, Random(1))
    own, game = _view(table, table.seats[0]), dealt.game
    lead = _view(dealt, dealt.seats[game.attacker]).moves[0]
    record = Record(2, dealt.rules, dealt.deal.deck, ((game.attacker, lead),), (), None)
    mistake = Mistake(1, lead, lead, False, Reason(next(iter(Why)), (), 1), 0.1)
    return {
        "result": board.result(words, _view(table)),
        "last hand": hand.hand(words, own),
        "scoreboard": challenges.scoreboard(words, _view(table), bot, None, []),
        "fair deal": fair_deal.page(words, own),
        "past games": past_games.past_games(words, PastGames([Played(own, None)], None)),
        "replay": coach.bout_page(words, own, record.bouts(), 1, ()),
        "review": coach.review(words, own, record, [mistake]),
        "review without a mistake": coach.no_mistake(words, own, has_moved=True),
        "failed review": coach.review_failed(words, 0),
    }


def _of_a_group(words: Words, bot: str, people: list[Person]) -> Screens:
    entrants = tuple(Entrant(key, person, games=1) for key, person in enumerate(people))
    evening = Tournament(
        venue=GROUP, rules=Rules(), pace=Pace.NORMAL, rounds=1, wait=0, since=NOW, entrants=entrants
    )
    evening = evening.with_plan(starts_at=time.time() + 3600)
    over, name = replace(evening, stage=Stage.OVER, round=1), people[0].name
    now, links = Now(NOW, time.time()), bulletin.Links(bot, "x", None)
    career = Career(history=(1500, 1520))
    scores, careers = [Score(name, False, 2, 1, 1.0, 1, 0, 1, 1, 1, 0)], [(name, career)]
    record = statistics.record(words, people[0], scores, career, False)
    return {
        "group's settings": settings.group_settings(words, Rules(), LIMITS, False, False),
        "fine print": settings.group_fine_print(words, Rules(), LIMITS),
        "choice of calls": calls.choices(words, words.html("challenge-heading"), bot),
        "list of calls": calls.subscriptions(words, [(GROUP.group_id, GROUP.title)]),
        "sign-up": bulletin.bulletin(words, evening, Timing(), now, links),
        "question of the zone": planning.which_zone(words, now.wall, "", planning.choose_zone),
        "question of the day": planning.which_day(words, 0, UTC, now.wall),
        "question of the hour": planning.which_hour(words, 0, UTC, now.wall, 0),
        "question of the minute": planning.which_minute(words, 0, UTC, int(now.wall), 0),
        "check-in": tournaments.check_in(words, evening),
        "standings": standings.page(words, over, 1, 0),
        "question before ending": tournaments.confirm_end(words, evening),
        "podium": standings.podium(words, over),
        "statistics": welcome.with_way_on(words, record, f"@{bot}"),
        "fools": statistics.top_fools(words, scores),
        "ratings": statistics.top_rated(words, careers),
        "season": statistics.top_of_season(words, Season(month_of(UTC, now.wall), UTC, entrants)),
    }


def _view(table: Table, seat: Seat | None = None) -> TableView:
    return table_view(table, LIMITS, seat)
