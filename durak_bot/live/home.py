"""The page's home screen, and what it shows of its person."""

from durak_bot.language.words import Words
from durak_bot.screens.history import how_it_ended, where_and_when
from durak_bot.screens.names import company, group_name, heading, person_name, told_apart
from durak_bot.screens.ratings import shown
from durak_bot.screens.tournaments import honours_lines, planned_for
from durak_bot.service import agenda
from durak_bot.service.actions import Service
from durak_bot.service.agenda import Prospect, State
from durak_bot.service.people.history import PastGames, Profile
from durak_bot.service.seating.invitations import Friend
from durak_bot.table.seats import Person
from durak_bot.tournament.state import Tournament

from .frames import Json, lines, plain, time_mark


async def agenda_of(service: Service, words: Words, person_id: int) -> Json:
    own, tables = await agenda.of(service, person_id), []
    for state, table, seat in own.entries:
        seen, is_rematch = service.view(table, seat), bool(table.rematch_of)
        how = "asked" if state == State.INVITED and not is_rematch else state.name.lower()
        tables.append(
            {
                "table": table.id,
                "ticket": service.tickets.issue("watch", table.id),
                "title": heading(words, seen),
                "names": company(words, seen),
                "state": plain(words.html("games-state", state=how)),
                "waits": state in (State.TURN, State.INVITED),
                "rematch": state == State.INVITED and is_rematch,
                "seeks": state == State.SEARCH,
                "urgent": table.game is not None and table.has_clock and not table.pace.is_long,
            }
        )
    tournaments = [_entered(service, words, *each) for each in own.prospects(person_id)]
    return {"tables": tables, "tournaments": tournaments}


def _entered(service: Service, words: Words, tournament: Tournament, prospect: Prospect) -> Json:
    group = group_name(tournament.venue.title)
    line = words.html("live-tournament", group=group, prospect=prospect)
    return {
        "text": plain(f"{line} {planned_for(words, tournament, time_mark)}".rstrip()),
        "ticket": service.tickets.for_tournament(tournament.id),
    }


def settings_of(person: Person) -> Json:
    names = ("four_colours", "by_suit", "speed", "sound", "reactions", "auto_pass", "may_be_asked")
    return {name: getattr(person, name) for name in names}


def profile(words: Words, found: Profile) -> Json:
    return {
        "ratings": [
            {
                "title": group_name(title) or words.plain("live-no-group"),
                "rating": shown(career.rating.number, career.rating.is_provisional),
                "history": career.history,
            }
            for title, career in found.ratings
        ],
        "honours": lines(honours_lines(words, found.honours, with_groups=True)),
        "levels": [[words.plain(f"level-{level}"), *record] for level, record in found.levels],
        "friends": [[person_name(words, name), *record] for name, record in found.friends],
    }


def past_games(words: Words, past: PastGames) -> Json:
    games = [
        {
            "table": table.id,
            "about": where_and_when(words, table, day),
            "how": how_it_ended(table),
            "result": words.plain("past-result", how=how_it_ended(table)),
        }
        for table, day in past.games
    ]
    return {"games": games, "older": past.older}


def friends(words: Words, found: list[Friend]) -> list[Json]:
    names = told_apart(words, [friend.name for friend in found])
    return [
        {"name": name, "table": request.table_id, "key": request.key}
        for name, (_, request) in zip(names, found, strict=True)
    ]
