"""A tournament's own page: its standings and its tables, kept up for all who are there."""

import asyncio
from collections import defaultdict

from durak_bot.language.words import Words
from durak_bot.screens import tournaments as told
from durak_bot.screens.names import group_name
from durak_bot.screens.rule_names import rules_line
from durak_bot.screens.tournaments import Line
from durak_bot.service import queries, requests
from durak_bot.service.actions import Service
from durak_bot.service.feed import Change, Gap
from durak_bot.store import StoreUnavailable
from durak_bot.table.refusals import Refusal
from durak_bot.tournament.entering import require_reach
from durak_bot.tournament.requests import Enter, StartTournament, Withdraw, offered_to
from durak_bot.tournament.standings import has_results, medallists
from durak_bot.tournament.state import Attendance, Tournament

from .causes import LiveCause
from .frames import Json, lines, plain, time_mark
from .page import Page, unhurried

# A large tournament changes many times a second, and each page gets the whole list.
SECONDS_AN_ENTRANT = 0.005


class Halls:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._pages: dict[int, set[Page]] = defaultdict(set)  # by tournament
        self._stale: set[int] = set()
        self._wake = asyncio.Event()

    async def enter(self, page: Page, word: str) -> None:
        """A genuine link is enough, as for a group's table. A sign-up is for its group alone."""
        service, actor = self._service, page.actor
        if (tournament_id := service.tickets.tournament_in(word)) is None:
            raise Refusal(LiveCause.BAD_LINK)
        tournament = await queries.tournament(service, tournament_id)
        await queries.require_welcome(service, actor.person.id, tournament.venue)
        if not (tournament.round or tournament.entrant_of(actor.person.id)):
            require_reach(
                tournament, await requests.with_membership(service, actor, tournament.venue)
            )
        if not page.has_ended.is_set():
            self.leave(page)
            self._pages[tournament_id].add(page)
            page.hall = tournament_id, 0
            _Telling(service, tournament).tell(page)
            self._mark_stale(tournament_id)  # it may have changed since it was read

    def leave(self, page: Page) -> None:
        if page.hall:
            tournament_id, page.hall = page.hall[0], None
            self._pages[tournament_id].discard(page)
            if not self._pages[tournament_id]:
                del self._pages[tournament_id]

    async def run(self) -> None:
        feed = self._service.feed
        with feed.tournaments.followed_by(self._mark_stale), feed.followed_by(self._hear):
            while await self._wake.wait():
                self._wake.clear()
                stale, self._stale = self._stale, set()
                sizes = [await self._show(tournament_id) for tournament_id in stale]
                await asyncio.sleep(SECONDS_AN_ENTRANT * max(sizes, default=0))

    async def _show(self, tournament_id: int) -> int:
        """Gives the number of its entrants."""
        try:
            tournament = await queries.tournament(self._service, tournament_id)
        except Refusal:
            return 0
        except StoreUnavailable:
            await asyncio.sleep(1)
            self._mark_stale(tournament_id)
            return 0
        telling = _Telling(self._service, tournament)
        async for page in unhurried(self._service, self._pages.get(tournament_id, ())):
            telling.tell(page)
        return len(tournament.entrants)

    def _mark_stale(self, tournament_id: int) -> None:
        if tournament_id in self._pages:
            self._stale.add(tournament_id)
            self._wake.set()

    def _hear(self, news: Change | Gap) -> None:
        for tournament_id in self._pages if isinstance(news, Gap) else ():
            self._mark_stale(tournament_id)


class _Telling:
    def __init__(self, service: Service, tournament: Tournament) -> None:
        self._service, self._tournament = service, tournament
        self._now = service.clock.now()
        self._public: dict[Words, Json] = {}

    def tell(self, page: Page) -> None:
        tournament, words = self._tournament, page.words
        if page.hall is None or page.hall[0] != tournament.id or page.hall[1] >= tournament.version:
            return
        page.hall = tournament.id, tournament.version
        if words not in self._public:
            self._public[words] = self._state(words)
        own = tournament.entrant_of(page.actor.person.id)
        is_asked = own is not None and own.attendance == Attendance.ASKED
        labels = {
            Enter: "check-in-yes" if is_asked else "tournament-join",
            Withdraw: "tournament-withdraw",
            StartTournament: "tournament-start",
        }
        offers = [
            {"type": kind.verb, "label": words.plain(label)}
            for kind, label in labels.items()
            if offered_to(page.actor.person, kind(tournament.id), tournament, self._now)
        ]
        public = self._public[words]
        progress = [*public["progress"], *lines([told.next_round(words, tournament, own)])]
        page.send(public | {"progress": progress, "you": own and own.key, "offers": offers})

    def _state(self, words: Words) -> Json:
        tournament, timing, now = self._tournament, self._service.timing, self._now
        until = now.wall + (timing.stage_ends_at(tournament) - now.play)
        progress = told.progress(words, tournament, until, time_mark)
        listed, medals = told.lines(words, tournament), {}
        if not tournament.is_open and has_results(tournament):
            progress.insert(0, told.headline(words, tournament))
            medals = {e.key: told.MEDALS[place - 1] for place, e in medallists(tournament)}
        return {
            "type": "hall",
            "tournament": tournament.id,
            "title": group_name(tournament.venue.title),
            "heading": plain(told.heading(words, tournament)),
            "rules": plain(rules_line(words, tournament.rules, timing.limits(tournament.pace))),
            "progress": lines(progress),
            "scored": bool(tournament.round),
            "rows": [_row(line, medals.get(line.entrant.key)) for line in listed],
            "tables": self._tables(words, listed),
        }

    def _tables(self, words: Words, listed: list[Line]) -> list[Json]:
        seated = defaultdict(list)
        for line in listed:
            if table_id := line.entrant.table_id:
                seated[line.entrant.table_number, table_id].append(line)
        return [
            {
                "title": words.plain("entrant-table", number=number),
                "names": ", ".join(line.name for line in company),
                "keys": [line.entrant.key for line in company],
                "ticket": self._service.tickets.issue("watch", table_id),
            }
            for (number, table_id), company in sorted(seated.items())
        ]


def _row(line: Line, medal: str | None) -> list[object]:
    entrant, place = line.entrant, medal or line.place
    return [entrant.key, place, line.name, entrant.points, entrant.fools, plain(line.note)]
