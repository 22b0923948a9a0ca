"""The current format, read. A missing name is an error, and never takes a default."""

from dataclasses import replace

from durak_bot.rules import BoutEnd, Pair, Rules, Shuffle, from_snapshot, parse_cards, parse_move
from durak_bot.table import kinds
from durak_bot.table.clock import Pace, Task, Turn, TurnClock
from durak_bot.table.deal import Deal, Event, PastBout
from durak_bot.table.outcome import Epaulettes, FoolCount, Outcome, RatingChange
from durak_bot.table.phases import Ended, Lobby, Player, Playing, RematchCall, Status, Table
from durak_bot.table.seats import Person, Seat, Standing
from durak_bot.table.venue import Origin, Venue

from ..tables import TableRow
from .writing import Document


def table(stored: Document, row: TableRow, status: Status) -> Table:
    shared = Table(
        id=row.id,
        version=row.version,
        venue=_venue(stored["venue"], row),
        origin=Origin(stored["origin"]),
        rematch_of=stored["rematch_of"],
        series_id=row.series_id,
        series_games=stored["series_games"],
        rules=Rules.from_differences(stored["rules"]),
        pace=Pace(stored["pace"]),
        seats=tuple(map(_seat, stored["seats"])),
        host_key=stored["host_key"],
        active_at=stored["active_at"],
        barred=tuple(stored["barred"]),
        booked=tuple(stored["booked"]),
        shuffle=stored["shuffle"] and Shuffle(*stored["shuffle"]),
        kind=_kind(stored, row),
    )
    if status == Status.LOBBY:
        return shared.become(
            Lobby,
            next_key=stored["next_key"],
            deals_by_itself=stored["deals_by_itself"],
            offers_computer=stored["offers_computer"],
        )
    deal = stored["deal"] and _deal(stored["deal"])
    if status != Status.CLOSED and deal.game.players != len(shared.seats):
        raise ValueError("the game is not for these seats")
    if status == Status.PLAYING:
        return shared.become(Playing, deal=deal, players=tuple(map(_player, stored["players"])))
    counts = tuple((key, FoolCount(fools, games)) for key, fools, games in stored["fool_counts"])
    return shared.become(
        Ended,
        deal=deal,
        outcome=_outcome(stored["outcome"]),
        fool_counts=counts,
        ratings=tuple((key, RatingChange(*change)) for key, *change in stored["ratings"]),
        first_beaten=tuple((key, level) for key, level in stored["first_beaten"]),
        rematch=stored["rematch"] and _rematch(stored["rematch"]),
    )


def _kind(stored: Document, row: TableRow) -> kinds.Kind:
    if stored["round"]:
        *facts, leaving = stored["round"]
        return replace(kinds.TournamentTable(*facts), leaving=tuple(leaving))
    if stored["challenge"]:
        return kinds.ChallengeTable(stored["challenge"])
    if stored["among_strangers"]:
        has_found = stored["rematch_of"] or stored.get("deal")
        return kinds.StrangersTable() if has_found else kinds.Search(stored["takes_either"])
    return kinds.FriendsTable() if row.group_id is None else kinds.GroupTable()


def _venue(stored: Document, row: TableRow) -> Venue | None:
    if row.group_id is None:
        return None
    return Venue(row.group_id, row.topic_id, stored["title"], stored["language"])


def _seat(stored: Document) -> Seat:
    return Seat(
        key=stored["key"],
        person=stored["person"] and _person(stored["person"]),
        level=stored["level"],
        standing=Standing(stored["standing"]),
        was_fool=stored["was_fool"],
        series_fools=stored["series_fools"],
        left_group=stored["left_group"],
        sat_at=stored["sat_at"],
        acted_at=stored["acted_at"],
    )


def _person(stored: Document) -> Person:
    return Person(
        id=stored["id"],
        name=stored["name"],
        client_language=stored["client_language"],
        language=stored["language"],
        reachable=stored["reachable"],
        pictures=stored["pictures"],
        auto_pass=stored["auto_pass"],
        four_colours=stored["four_colours"],
        by_suit=stored["by_suit"],
        speed=stored["speed"],
        sound=stored["sound"],
        reactions=stored["reactions"],
        may_be_asked=stored["may_be_asked"],
    )


def _deal(stored: Document) -> Deal:
    return Deal(
        deck=parse_cards(stored["deck"]),
        last_fool=stored["last_fool"],
        game=from_snapshot(stored["game"]),
        move_count=stored["move_count"],
        events=tuple(
            Event(seat, kind, move and parse_move(move), timed_out)
            for seat, kind, move, timed_out in stored["events"]
        ),
        authors=tuple(stored["authors"]),
        bouts=tuple(map(_bout, stored["bouts"])),
        going_out=tuple(map(tuple, stored["going_out"])),
    )


def _bout(stored: Document) -> PastBout:
    pairs = tuple(Pair(*parse_cards(pair)) for pair in stored["table"])
    end = BoutEnd(stored["defender"], stored["taken"], pairs)
    return PastBout(stored["number"], end, tuple(stored["authors"]))


def _rematch(stored: Document) -> RematchCall:
    accepted, awaited, declined = (
        tuple(stored[answer]) for answer in ("accepted", "awaited", "declined")
    )
    return RematchCall(stored["since"], accepted, awaited, declined, stored["is_dealt"])


def _player(stored: Document) -> Player:
    return Player(
        turn=stored["turn"] and _turn(stored["turn"]),
        missed_turns=stored["missed_turns"],
        missed_throw_ins=stored["missed_throw_ins"],
        slow_turns=stored["slow_turns"],
        is_slow=stored["is_slow"],
        declined=frozenset(parse_cards(stored["declined"])),
        may_be_absent=stored["may_be_absent"],
        passes_ahead=stored["passes_ahead"],
        stop_vote_bout=stored["stop_vote_bout"],
        has_forfeited=stored["has_forfeited"],
        left_early=stored["left_early"],
        is_tallied=stored["is_tallied"],
        passes_at=stored["passes_at"],
        moved_in_bout=stored["moved_in_bout"],
        tips=frozenset(map(Task, stored["tips"])),
    )


def _turn(stored: Document) -> Turn:
    return Turn(
        task=Task(stored["task"]),
        began=stored["began"],
        id=stored["id"],
        clock=TurnClock(stored["since"], stored["spent"], stored["is_running"]),
        past_half=stored["past_half"],
        pauses=stored["pauses"],
    )


def _outcome(stored: Document) -> Outcome:
    return Outcome(
        going_out=tuple(map(tuple, stored["going_out"])),
        fools=tuple(stored["fools"]),
        forfeits=tuple(stored["forfeits"]),
        early=tuple(stored["early"]),
        keeps_places=stored["keeps_places"],
        absent=tuple(stored["absent"]),
        excused=tuple(stored["excused"]),
        was_played=stored["was_played"],
        closure=stored["closure"],
        was_cut_short=stored["was_cut_short"],
        epaulettes=stored["epaulettes"] and Epaulettes(*stored["epaulettes"]),
    )
